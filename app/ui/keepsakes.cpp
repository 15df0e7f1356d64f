#include "ui/keepsakes.h"

namespace wg {
namespace {

template <class Kept, class Write>
void store_if_changed(Session& session, std::optional<Kept>& stored, const Kept& now, const Write& write) {
    if (!stored || *stored == now) return;
    stored.reset();
    session.attempt([&] {
        write();
        stored = now;
    });
}

}  // namespace

void Keepsakes::load(Canvas& canvas) {
    Session& session = *canvas.session;
    session.attempt(
        [&] { preferences_ = canvas.display.preferences = read_preferences(preferences_file()); });
    session.attempt([&] { progress_ = session.judge().progress = read_progress(progress_file()); });
}

void Keepsakes::overlook_changes(const Canvas& canvas) {
    if (!preferences_) return;
    stored_theme_ = preferences_->theme;
    preferences_ = canvas.display.preferences;
}

void Keepsakes::store(Canvas& canvas) {
    Session& session = *canvas.session;
    const Preferences& preferences = canvas.display.preferences;
    const Progress& progress = session.judge().progress;
    if (preferences_ && preferences_->theme != preferences.theme) stored_theme_ = preferences.theme;
    store_if_changed(session, preferences_, preferences, [&] {
        Preferences own = preferences;
        own.theme = stored_theme_.value_or(own.theme);
        write_preferences(preferences_file(), own);
    });
    store_if_changed(session, progress_, progress, [&] { add_progress(progress_file(), progress); });
}

}  // namespace wg
