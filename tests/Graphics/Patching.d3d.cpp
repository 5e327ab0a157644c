#include "Patching.d3d.h"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace dihedral::tests {
namespace {

// Machine code that jumps to the function that `entry` holds at the time, with the caller's arguments untouched.
struct sJump {
    void Aim(void** entry) {
        // x64: mov rax, [entry]; jmp rax. x86: the same with eax. Neither carries an argument.
        std::uint8_t* next = code.data();
        if constexpr (sizeof(void*) == 8)
            *next++ = 0x48;
        *next++ = 0xA1;
        std::memcpy(next, static_cast<const void*>(&entry), sizeof(void*));
        next[sizeof(void*)] = 0xFF;
        next[sizeof(void*) + 1] = 0xE0;
    }

    std::array<std::uint8_t, 16> code;
};

// Stands in for one of the driver's tables. It is never freed, since an object may outlive any test.
struct sTable {
    static constexpr std::size_t mostMethods = 256;

    sTable* next;
    void** driver;
    std::array<void*, 2> typeInformation; // C++ keeps this just before a table
    std::array<void*, mostMethods> methods;
    std::array<sJump, mostMethods> jumps;
};

sTable* g_tables = nullptr;

void**& MethodsOf(IUnknown* object) {
    return *reinterpret_cast<void***>(object);
}

sTable& TableFor(void** methods) {
    for (sTable* table = g_tables; table != nullptr; table = table->next) {
        if (methods == table->driver || methods == table->methods.data())
            return *table;
    }
    auto* table =
        static_cast<sTable*>(VirtualAlloc(nullptr, sizeof(sTable), MEM_COMMIT | MEM_RESERVE, PAGE_EXECUTE_READWRITE));
    if (table == nullptr)
        throw std::bad_alloc();
    table->next = g_tables;
    table->driver = methods;
    table->typeInformation = {methods[-2], methods[-1]};
    for (std::size_t i = 0; i < sTable::mostMethods; ++i) {
        table->jumps[i].Aim(methods + i);
        table->methods[i] = &table->jumps[i];
    }
    FlushInstructionCache(GetCurrentProcess(), table, sizeof(sTable));
    g_tables = table;
    return *table;
}

cDirect3DWatcher* g_watcher = nullptr;
decltype(&GetProcAddress) g_lookUp = nullptr;
decltype(&CreateDXGIFactory1) g_createFactory = nullptr;
PFN_D3D11_CREATE_DEVICE g_createDevice = nullptr;

HRESULT WINAPI CreateWatchedFactory(REFIID type, void** factory) {
    const HRESULT result = g_createFactory(type, factory);
    if (SUCCEEDED(result))
        g_watcher->OnFactory(*static_cast<IDXGIFactory1*>(*factory));
    return result;
}

HRESULT WINAPI CreateWatchedDevice(IDXGIAdapter* adapter, D3D_DRIVER_TYPE driver, HMODULE software, UINT flags,
                                   const D3D_FEATURE_LEVEL* levels, UINT levelCount, UINT version,
                                   ID3D11Device** device, D3D_FEATURE_LEVEL* level, ID3D11DeviceContext** context) {
    const HRESULT result =
        g_createDevice(adapter, driver, software, flags, levels, levelCount, version, device, level, context);
    ComPtr<ID3D11DeviceContext1> newerContext;
    if (SUCCEEDED(result) && SUCCEEDED((*context)->QueryInterface(IID_PPV_ARGS(&newerContext))))
        g_watcher->OnDevice(**device, *newerContext.Get());
    return result;
}

template <typename Function>
FARPROC Substitute(FARPROC found, Function& original, Function replacement) {
    original = reinterpret_cast<Function>(reinterpret_cast<void (*)()>(found));
    return reinterpret_cast<FARPROC>(reinterpret_cast<void (*)()>(replacement));
}

} // namespace

void** ImportOf(const wchar_t* library, const char* name) {
    auto* function = reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(library), name));
    auto* program = reinterpret_cast<std::byte*>(GetModuleHandleW(nullptr));
    const auto* headers =
        reinterpret_cast<IMAGE_NT_HEADERS*>(program + reinterpret_cast<IMAGE_DOS_HEADER*>(program)->e_lfanew);
    const IMAGE_DATA_DIRECTORY table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
    auto** first = reinterpret_cast<void**>(program + table.VirtualAddress);
    void** last = first + table.Size / sizeof(void*);
    void** entry = std::find(first, last, function);
    REQUIRE(entry != last);
    return entry;
}

void** MethodOf(IUnknown* object, std::size_t index) {
    return MethodsOf(object) + index;
}

// Dihedral loads Direct3D by hand.
FARPROC WINAPI cDirect3DWatcher::LookUp(HMODULE library, LPCSTR name) {
    const FARPROC found = g_lookUp(library, name);
    if (found == nullptr || IS_INTRESOURCE(name))
        return found;
    if (std::string_view(name) == "CreateDXGIFactory1")
        return Substitute(found, g_createFactory, &CreateWatchedFactory);
    if (std::string_view(name) == "D3D11CreateDevice")
        return Substitute(found, g_createDevice, &CreateWatchedDevice);
    return found;
}

cDirect3DWatcher::cDirect3DWatcher() : m_lookUp(ImportOf(L"kernel32.dll", "GetProcAddress"), LookUp) {
    g_lookUp = m_lookUp.Original();
    g_watcher = this;
}

cDirect3DWatcher::~cDirect3DWatcher() {
    g_watcher = nullptr;
}

void ReplaceMethod(IUnknown* object, std::size_t index, void* replacement) {
    sTable& table = TableFor(MethodsOf(object));
    table.methods[index] = replacement;
    MethodsOf(object) = table.methods.data();
}

void* DriverMethod(IUnknown* object, std::size_t index) {
    return TableFor(MethodsOf(object)).driver[index];
}

} // namespace dihedral::tests
