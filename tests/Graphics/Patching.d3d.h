#pragma once

#include <d3d11_1.h>
#include <wrl/client.h>

#include <cstddef>

// Nothing here calls operator new, so it may run while allocations are made to fail.
namespace dihedral::tests {

using Microsoft::WRL::ComPtr;

/// Where the program keeps the address of a function that it imports.
void** ImportOf(const wchar_t* library, const char* name);
/// A method's place in the table that the driver gave the object. `index` counts the methods that the interface
/// inherits.
void** MethodOf(IUnknown* object, std::size_t index);

/// Replaces a function in a table that nothing else changes, such as the imports or one of DXGI's, while it lives.
template <typename Function>
class cPatch {
public:
    cPatch(void** entry, Function* replacement) : m_entry(entry), m_original(*entry) {
        Set(reinterpret_cast<void*>(replacement));
    }
    cPatch(const cPatch&) = delete;
    cPatch& operator=(const cPatch&) = delete;
    ~cPatch() { Set(m_original); }

    Function* Original() const { return reinterpret_cast<Function*>(m_original); }

private:
    void Set(void* function) const {
        DWORD protection = 0;
        VirtualProtect(static_cast<void*>(m_entry), sizeof function, PAGE_EXECUTE_READWRITE, &protection);
        *m_entry = function;
        VirtualProtect(static_cast<void*>(m_entry), sizeof function, protection, &protection);
    }

    void** m_entry;
    void* m_original;
};

/// Sees the devices and factories that Dihedral makes, while it lives. Only one at a time.
class cDirect3DWatcher {
public:
    cDirect3DWatcher();
    cDirect3DWatcher(const cDirect3DWatcher&) = delete;
    cDirect3DWatcher& operator=(const cDirect3DWatcher&) = delete;
    virtual ~cDirect3DWatcher();

    virtual void OnFactory(IDXGIFactory1&) {}
    virtual void OnDevice(ID3D11Device& device, ID3D11DeviceContext1& context) = 0;

private:
    static FARPROC WINAPI LookUp(HMODULE library, LPCSTR name);

    cPatch<decltype(LookUp)> m_lookUp;
};

/// Replaces a method for the rest of the object's life, and in others of its class that were given to this function.
/// Windows gives some objects a function table of their own and rewrites it as they run, so the driver's table is left
/// alone: the object gets another, whose other entries jump through the driver's. Wine knows a DXGI factory or adapter
/// by its table, so those take a cPatch.
void ReplaceMethod(IUnknown* object, std::size_t index, void* replacement);
/// What the driver now has there, for an object that ReplaceMethod was given.
void* DriverMethod(IUnknown* object, std::size_t index);

template <typename Function>
void ReplaceMethod(IUnknown* object, std::size_t index, Function* replacement) {
    ReplaceMethod(object, index, reinterpret_cast<void*>(replacement));
}

/// Calls the driver's method, from its replacement. The arguments must have exactly the method's types.
template <typename Result = HRESULT, typename... Arguments>
Result CallDriver(IUnknown* object, std::size_t index, Arguments... arguments) {
    return reinterpret_cast<Result(STDMETHODCALLTYPE*)(IUnknown*, Arguments...)>(DriverMethod(object, index))(
        object, arguments...);
}

} // namespace dihedral::tests
