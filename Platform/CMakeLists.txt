dihedral_require(glfw)

dihedral_add_library(Platform)
dihedral_sources(DihedralPlatform
    PUBLIC cClock.h cFileWatcher.h cGamepad.h cGamepads.h cInput.h cWindow.h eCursor.h eWindowId.h Monitors.h
        ProgramFolder.h sSurface.h
    PRIVATE cDragWatcher.h cDragWatcher.cpp cFileWatcher.cpp cProcess.h cProcess.cpp cWindow.cpp ProgramFolder.cpp
        sSurface.cpp sWindowState.h sWindowState.cpp ThreadEnd.h ThreadEnd.cpp
        cCursor.h cCursor.cpp cGamepad.cpp cGamepads.cpp cWindow.clipboard.cpp Glfw.h Glfw.cpp GlfwMonitors.h Monitors.cpp
        sWindowState.events.cpp sWindowState.fullScreen.cpp)
target_link_libraries(DihedralPlatform PUBLIC Dihedral::Engine PRIVATE Dihedral::glfw)
if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # It calls this library for sSurface's atomic size.
    target_link_libraries(DihedralPlatform PRIVATE atomic)
endif()
# The systems' macros, such as X11's None and Success, must not reach the other files.
set_source_files_properties(Monitors.cpp sSurface.cpp ThreadEnd.cpp cGlContext.egl.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(DIHEDRAL_OPENGL AND WIN32)
    dihedral_sources(DihedralPlatform PRIVATE cGlContext.h cGlContext.wgl.cpp FastGpu.win32.h FastGpu.win32.cpp)
    set_source_files_properties(FastGpu.win32.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    dihedral_sources(DihedralPlatform PRIVATE cSharedGlContext.h cSharedGlContext.wgl.cpp WglContexts.h)
    target_link_libraries(DihedralPlatform PRIVATE opengl32)
elseif(DIHEDRAL_OPENGL)
    find_package(OpenGL REQUIRED COMPONENTS EGL GLOBAL)
    find_package(X11 REQUIRED GLOBAL)
    dihedral_sources(DihedralPlatform PRIVATE cGlContext.h cGlContext.egl.cpp)
    dihedral_sources(DihedralPlatform PRIVATE cSharedGlContext.h cSharedGlContext.egl.cpp)
    set_source_files_properties(cSharedGlContext.egl.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(DihedralPlatform PRIVATE OpenGL::EGL X11::X11)
endif()
