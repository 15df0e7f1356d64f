// An X server stores no clipboard: its owner sends the data to each program that pastes (ICCCM, section 2).
// GLFW discards those requests unless they are for text, so this has a connection and a thread of its own.
#include "window/posix/x11_clipboard.h"

#include <xcb/xcb.h>

#include <array>
#include <cstdlib>
#include <thread>

#include "core/error.h"
#include "core/text.h"
#include "platform/shared_library.h"

namespace wg {
namespace {

// Loaded at run time, because commands must start on a server without X. Xlib needs it, so a desktop has it.
const SharedLibrary& xcb_library() {
    static const std::optional<SharedLibrary> library = SharedLibrary::open({"libxcb.so.1"});
    if (!library) throw DeviceError("The library libxcb.so.1 is missing.");
    return *library;
}

#define XCB(name) xcb_library().function<decltype(xcb_##name)>("xcb_" #name)

template <class Reply>
std::shared_ptr<Reply> freed_later(Reply* reply) {
    return {reply, std::free};
}

class ClipboardOwner {
public:
    explicit ClipboardOwner(std::string png)
        : png_(std::move(png)), connection_(XCB(connect)(nullptr, nullptr), XCB(disconnect)) {
        if (XCB(connection_has_error)(x()) != 0) throw DeviceError("The X server refused a connection.");
        constexpr size_t request_header = 32;
        const size_t most = size_t{4} * XCB(get_maximum_request_length)(x()) - request_header;
        if (png_.size() > most) {
            throw DeviceError(
                "It takes {}, and the X server allows {}. Lower the scale, or save it as a file.",
                size_text(png_.size()), size_text(most));
        }
        window_ = XCB(generate_id)(x());
        const xcb_window_t root = XCB(setup_roots_iterator)(XCB(get_setup)(x())).data->root;
        const uint32_t events = XCB_EVENT_MASK_STRUCTURE_NOTIFY;
        XCB(create_window)(x(), XCB_COPY_FROM_PARENT, window_, root, 0, 0, 1, 1, 0,
                           XCB_WINDOW_CLASS_INPUT_ONLY, XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK, &events);
        targets_ = atom("TARGETS");
        image_ = atom("image/png");
        const xcb_atom_t clipboard = atom("CLIPBOARD");
        XCB(set_selection_owner)(x(), window_, clipboard, XCB_CURRENT_TIME);
        const auto owner = freed_later(
            XCB(get_selection_owner_reply)(x(), XCB(get_selection_owner)(x(), clipboard), nullptr));
        if (!owner || owner->owner != window_) throw DeviceError("Another program keeps the clipboard.");
        thread_ = std::jthread([this] { serve(); });
    }

    // The window's end wakes the thread.
    ~ClipboardOwner() {  // NOLINT(bugprone-exception-escape): the library is already loaded
        XCB(destroy_window)(x(), window_);
        XCB(flush)(x());
    }

    ClipboardOwner(const ClipboardOwner&) = delete;
    ClipboardOwner& operator=(const ClipboardOwner&) = delete;

private:
    xcb_connection_t* x() const { return connection_.get(); }

    xcb_atom_t atom(std::string_view name) const {
        const auto reply = freed_later(XCB(intern_atom_reply)(
            x(), XCB(intern_atom)(x(), 0, name.size(), std::to_address(name.begin())), nullptr));
        if (!reply) throw DeviceError("The X server closed the connection.");
        return reply->atom;
    }

    void serve() const {
        constexpr int without_sent_flag = 0x7F;
        while (const auto event = freed_later(XCB(wait_for_event)(x()))) {
            const int type = event->response_type & without_sent_flag;
            if (type == XCB_DESTROY_NOTIFY) return;
            if (type == XCB_SELECTION_REQUEST)
                answer(*reinterpret_cast<const xcb_selection_request_event_t*>(event.get()));
        }
    }

    void answer(const xcb_selection_request_event_t& request) const {
        xcb_atom_t property = request.property != XCB_NONE ? request.property : request.target;
        const auto store = [&](xcb_atom_t type, uint8_t bits_each, size_t count, const void* data) {
            XCB(change_property)(x(), XCB_PROP_MODE_REPLACE, request.requestor, property, type, bits_each,
                                 count, data);
        };
        if (request.target == targets_) {
            const std::array offered{targets_, image_};
            store(XCB_ATOM_ATOM, 32, offered.size(), offered.data());
        } else if (request.target == image_) {
            store(image_, 8, png_.size(), png_.data());
        } else {
            property = XCB_NONE;  // a refusal
        }
        // Every event is sent as 32 bytes, and this one is shorter.
        const std::array<xcb_selection_notify_event_t, 2> notice{{{.response_type = XCB_SELECTION_NOTIFY,
                                                                   .time = request.time,
                                                                   .requestor = request.requestor,
                                                                   .selection = request.selection,
                                                                   .target = request.target,
                                                                   .property = property}}};
        XCB(send_event)(x(), 0, request.requestor, XCB_EVENT_MASK_NO_EVENT,
                        reinterpret_cast<const char*>(notice.data()));
        XCB(flush)(x());
    }

    std::string png_;
    std::shared_ptr<xcb_connection_t> connection_;
    xcb_window_t window_ = 0;
    xcb_atom_t targets_ = 0;
    xcb_atom_t image_ = 0;
    std::jthread thread_;  // last, so that it ends before the connection
};

#undef XCB

}  // namespace

std::shared_ptr<void> offer_on_x11_clipboard(std::string png) {
    return std::make_shared<ClipboardOwner>(std::move(png));
}

}  // namespace wg
