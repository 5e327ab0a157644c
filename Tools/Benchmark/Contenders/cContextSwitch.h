#pragma once

namespace dihedral::Benchmark {

/// Returns to an OpenGL context, so that contenders share one thread and nothing else.
class cContextSwitch {
public:
    /// Takes note of the current context, if there is one.
    void Remember();
    void Restore() const;

private:
    void* m_display = nullptr;
    void* m_context = nullptr;
};

} // namespace dihedral::Benchmark
