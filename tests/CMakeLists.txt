dihedral_require(catch2)

option(DIHEDRAL_TEST_OPENGL "Off for a machine with no OpenGL 4.5: both back ends are built, and Direct3D is tested" ON)
if(DIHEDRAL_DIRECT3D AND NOT DIHEDRAL_TEST_OPENGL)
    set(DIHEDRAL_OPENGL OFF)
endif()

# The tests of hot reload need them, and no test is shipped.
set(DIHEDRAL_SHADER_RECIPES ON)

# Windows builds made elsewhere run under Wine.
set(DIHEDRAL_TEST_LAUNCHER "")
if(CMAKE_CROSSCOMPILING)
    set(DIHEDRAL_TEST_LAUNCHER "${PROJECT_SOURCE_DIR}/Tools/wine")
endif()

add_library(TestSupport STATIC Support/Results.h Support/cLogWatch.h Support/cLogWatch.cpp Support/cMemoryArchive.h
    Support/cScratchFolder.h Support/cScratchFolder.cpp Support/Pictures.h Support/Pictures.cpp)
dihedral_configure_target(TestSupport)
target_include_directories(TestSupport PUBLIC Support)
target_link_libraries(TestSupport PUBLIC Dihedral::Engine Dihedral::catch2)

add_library(DesktopSupport STATIC
    Support/cDesktop.h Support/cDesktop.cpp Support/cDesktop.$<IF:$<BOOL:${WIN32}>,win32,x11>.cpp)
dihedral_configure_target(DesktopSupport)
set_target_properties(DesktopSupport PROPERTIES UNITY_BUILD OFF)
target_link_libraries(DesktopSupport PUBLIC TestSupport Dihedral::Platform)
if(NOT WIN32)
    find_package(X11 REQUIRED)
    target_link_libraries(DesktopSupport PRIVATE X11::X11 X11::Xfixes X11::Xrandr)
endif()

add_library(FailingAllocations OBJECT
    Support/cFailingAllocations.h Support/cFailingAllocations.cpp ../Tools/Benchmark/Allocations.cpp)
dihedral_configure_target(FailingAllocations)
set_target_properties(FailingAllocations PROPERTIES UNITY_BUILD OFF)

# Test code is not worth the optimiser's time; the libraries under test keep theirs.
function(dihedral_configure_test_code name)
    dihedral_configure_target(${name})
    dihedral_skip_target_optimisation(${name})
    if(MINGW)
        target_compile_options(${name} PRIVATE -Wa,-mbig-obj)
    endif()
endfunction()

# Declares a Catch2 program.
function(dihedral_add_test_program name)
    dihedral_add_program(${name} ${ARGN})
    dihedral_configure_test_code(${name})
    target_link_libraries(${name} PRIVATE TestSupport)
endfunction()

add_subdirectory(Engine)
if(TARGET MyGame)
    add_subdirectory(Game)
endif()
add_subdirectory(Graphics)
add_subdirectory(../docs/hosts Hosts)
add_subdirectory(Platform)
add_subdirectory(Shaders)
if(DIHEDRAL_BUILD_GAME)
    add_subdirectory(Tools/Capture)
endif()
add_subdirectory(Tools/ShaderBuilder)
if(DIHEDRAL_OPENGL)
    add_subdirectory(Graphics/FixedFunction)
endif()
add_subdirectory(Tools/MeshBuilder)
if(DIHEDRAL_BUILD_BENCHMARK)
    add_subdirectory(Tools/Benchmark)
endif()
# The manual's code is the same everywhere, so one plain Linux build with every part checks it.
if(LINUX AND DIHEDRAL_IMGUI AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_subdirectory(Docs)
    add_subdirectory(Packages)
endif()
