#pragma once

#include <memory>

namespace dihedral::Internal {

// Draws wait in the frame's queue, so that they can be batched, and yet each must see things as they were when it was
// recorded. This is all that resources know of that queue.
class cWaitingDraws {
public:
    class iQueue {
    public:
        virtual bool HasWaitingDraws() const = 0;
        virtual void SendWaitingDraws() = 0;

    protected:
        ~iQueue() = default;
    };

    // Without a queue, no draw is waiting.
    void SetQueue(iQueue* queue) { m_queue = queue; }
    bool Exist() const { return m_queue != nullptr && m_queue->HasWaitingDraws(); }
    void Send() {
        if (m_queue != nullptr)
            m_queue->SendWaitingDraws();
    }

private:
    iQueue* m_queue = nullptr;
};

// Owns something that waiting draws will read or write. The only way to change it sends them first, so no caller has to
// remember that.
template <typename T>
class cGuarded {
public:
    explicit cGuarded(cWaitingDraws& draws, std::unique_ptr<T> value = nullptr)
        : m_draws(draws), m_value(std::move(value)) {}

    explicit operator bool() const { return m_value != nullptr; }
    const T& Get() const { return *m_value; }
    T& Change() {
        SendDraws();
        return *m_value;
    }
    void SendDraws() { m_draws.Send(); }
    // For reading what the GPU holds, which the waiting draws may have yet to write.
    const T& UpToDate() { return Change(); }
    void Swap(cGuarded& other) {
        SendDraws();
        m_value.swap(other.m_value);
    }
    // For changes that no draw can see, such as the start and the end of the owner's life.
    void Reset(std::unique_ptr<T> value = nullptr) { m_value = std::move(value); }

private:
    cWaitingDraws& m_draws;
    std::unique_ptr<T> m_value;
};

} // namespace dihedral::Internal
