#pragma once

#include "Natives.h"

#include <Dihedral/Graphics/sRectangle.h>

#include <memory>

// What a back end does to share its context with the game's own rendering code. A handle is the address of a Direct3D
// object, or an OpenGL name.
namespace dihedral::Internal {

// What a texture that the game made may be unable to do.
struct sTextureAbilities {
    bool isSampled = true;
    bool isWritten = true;
    bool isBgra = false;         // it draws and samples as its format does, but its bytes are in another order
    bool canSkipEncoding = true; // see sTargetSpecification::encodesSrgb
};

struct sWrappedTexture {
    sTextureSpecification specification;
    sTextureAbilities abilities;
    std::unique_ptr<iTexture> native;
};

// Copies between a target and a framebuffer of the game's, whose rows are in the other order.
class iMirror : public iNative {
public:
    virtual void Load() = 0;
    virtual void Store() = 0;
};

// What is bound for the game's own calls.
struct sGameCallTarget {
    const iTarget* target = nullptr; // null binds nothing
    const iMirror* mirror = nullptr; // if there is one, its framebuffer stands in for the target
    bool encodesSrgb = true;
    sRectangle viewport;
    sRectangle scissor;
};

// How much of the context's state some work depends on or changes. Each includes those before it.
enum class eReach : std::uint8_t {
    Objects,   // none: it makes objects, which may raise errors
    Transfers, // what steers uploads, copies and readbacks
    Everything
};

// The state of the context is the game's while Dihedral is its guest, and between BeginGameCalls and EndGameCalls. A
// back end then takes a cLoan for each piece of work, so nothing above it needs to know whose the state is.
class cContextSharing {
public:
    cContextSharing() = default;
    cContextSharing(const cContextSharing&) = delete;
    cContextSharing& operator=(const cContextSharing&) = delete;

    bool IsGuest() const { return m_isGuest; }
    bool IsGamesTurn() const { return m_isGamesTurn; }

    virtual std::uintptr_t HandleOf(const iTexture& texture) const = 0;
    // A format of None stands for the texture's own.
    virtual cResult WrapTexture(std::uintptr_t handle, eFormat format, sWrappedTexture& texture) = 0;
    // Outside a pass. These do not nest.
    virtual cResult BeginGameCalls(const sGameCallTarget& bound) = 0;
    virtual void EndGameCalls() = 0;

protected:
    ~cContextSharing() = default;

    // Puts the game's state aside, and sets what the back end takes for granted.
    virtual void Borrow(eReach reach) = 0;
    virtual void GiveBack(eReach reach) = 0;

    bool m_isGuest = false;
    bool m_isGamesTurn = false;

private:
    friend class cLoan;
};

// Makes the state the back end's while it lives. One within another does nothing, so it must not reach further.
class [[nodiscard]] cLoan {
public:
    cLoan(cContextSharing& sharing, eReach reach)
        : m_lender(sharing.m_isGamesTurn ? &sharing : nullptr), m_reach(reach) {
        if (m_lender != nullptr) {
            m_lender->m_isGamesTurn = false;
            m_lender->Borrow(reach);
        }
    }
    cLoan(const cLoan&) = delete;
    cLoan& operator=(const cLoan&) = delete;
    ~cLoan() {
        if (m_lender != nullptr) {
            m_lender->GiveBack(m_reach);
            m_lender->m_isGamesTurn = true;
        }
    }

private:
    cContextSharing* m_lender;
    eReach m_reach;
};

// What a render-target view or a depth-stencil view shows.
struct sViewedPlace {
    std::uintptr_t texture = 0;
    eFormat format = eFormat::None;
    std::uint32_t mip = 0;
    std::uint32_t layer = 0;
    bool isReadOnly = false;
};

class iDirect3DSharing : public cContextSharing {
public:
    virtual std::uintptr_t DeviceHandle() const = 0;
    virtual std::uintptr_t ContextHandle() const = 0;
    // 0 if shaders cannot sample it.
    virtual std::uintptr_t ReadViewOf(const iTexture& texture) const = 0;
    virtual cResult DescribeColorView(std::uintptr_t view, sViewedPlace& place) const = 0;
    virtual cResult DescribeDepthView(std::uintptr_t view, sViewedPlace& place) const = 0;

protected:
    ~iDirect3DSharing() = default;
};

struct sFramebufferFormats {
    std::vector<eFormat> colors;
    eFormat depth = eFormat::None;
    std::uint32_t samples = 1;
};

class iOpenGLSharing : public cContextSharing {
public:
    using Function = void (*)();

    virtual Function FindFunction(const char* name) const = 0;
    virtual cResult DescribeFramebuffer(std::uint32_t framebuffer, sFramebufferFormats& formats) = 0;
    // The target has those formats, but for sRGB. This loads it.
    virtual cResult CreateMirror(std::uint32_t framebuffer, const iTarget& target,
                                 std::unique_ptr<iMirror>& mirror) = 0;

protected:
    ~iOpenGLSharing() = default;
};

} // namespace dihedral::Internal
