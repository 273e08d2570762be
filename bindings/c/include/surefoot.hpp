// Ownership and errors for C++17, over surefoot.h.
#ifndef SUREFOOT_HPP
#define SUREFOOT_HPP

#include <stdexcept>
#include <utility>

#include "surefoot.h"

namespace surefoot {

// Owns one handle of any kind, and frees it:
//   surefoot::Handle world;
//   surefoot_world_new(world.out());
class Handle {
  public:
    Handle() noexcept = default;
    Handle(Handle &&other) noexcept : value(other.release()) {}
    Handle &operator=(Handle other) noexcept {
        std::swap(value, other.value);
        return *this;
    }
    ~Handle() { reset(); }

    operator uint64_t() const noexcept { return value; }

    // Frees what it holds, and gives the place for a new handle.
    uint64_t *out() noexcept {
        reset();
        return &value;
    }

    // Frees what it holds. A character that went with its crowd is refused, which does no harm.
    void reset() noexcept { surefoot_free(release()); }

    // Gives up the handle without freeing it.
    uint64_t release() noexcept { return std::exchange(value, 0); }

  private:
    uint64_t value = 0;
};

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
// A call's error, with its message.
class Error : public std::runtime_error {
  public:
    explicit Error(SurefootResult result) : std::runtime_error(surefoot_last_error()), code(result) {}

    SurefootResult code;
};

// Throws unless the call did its work.
inline void throw_on_error(SurefootResult result) {
    if (result != SUREFOOT_OK) throw Error(result);
}
#endif

} // namespace surefoot

#endif
