#pragma once

#include "documents/tour.h"

namespace wg {

// What undo goes back to.
struct Moment {
    State state;
    TourPtr tour;
    size_t step = 0;
};

class History {
public:
    // Notes what there was before a change. Changes in a row by one `gesture`, such as a drag, count as one.
    void note(Moment before, const std::string& gesture);

    // Each swaps `now` for its neighbour, if there is one.
    void undo(Moment& now) { move(past_, now, future_); }
    void redo(Moment& now) { move(future_, now, past_); }

private:
    void move(std::vector<Moment>& from, Moment& now, std::vector<Moment>& to);

    std::vector<Moment> past_;
    std::vector<Moment> future_;
    std::string gesture_;
};

}  // namespace wg
