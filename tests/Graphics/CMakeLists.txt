set(apis "")
if(DIHEDRAL_DIRECT3D)
    list(APPEND apis d3d)
endif()
if(DIHEDRAL_OPENGL)
    list(APPEND apis gl)
endif()
list(GET apis 0 first_api)

add_library(GraphicsHarness OBJECT Harness.h Harness.cpp Main.cpp Drivers.h Drivers.cpp)
dihedral_configure_test_code(GraphicsHarness)
target_link_libraries(GraphicsHarness PUBLIC TestSupport Dihedral::Graphics)
target_compile_definitions(GraphicsHarness PUBLIC DIHEDRAL_FIRST_API="${first_api}")
if(DIHEDRAL_DIRECT3D AND DIHEDRAL_OPENGL)
    target_compile_definitions(GraphicsHarness PUBLIC DIHEDRAL_BOTH_APIS)
endif()

dihedral_add_test_program(GraphicsTests
    AdapterTests.cpp BadInputTests.cpp CameraTests.cpp ComputeTests.cpp ConventionTests.cpp CopyTests.cpp DataTests.cpp
    DebuggingTests.cpp DecompressionTests.cpp DisplaySpaceTests.cpp DrawListTests.cpp FrameTests.cpp HotReloadTests.cpp
    LifetimeTests.cpp MergingTests.cpp MeshTests.cpp ModelMapTests.cpp ModelTests.cpp OutputTests.cpp PassTests.cpp
    QuadFiles.h RandomSceneTests.cpp RenderStateTests.cpp RenderThreadTests.cpp RetainedListTests.cpp Scenes.cpp Scenes.h
    SceneTests.cpp SeveralWindowsTests.cpp SpriteTests.cpp StaleTests.cpp StandardShaderTests.cpp StartUpTests.cpp
    TestFont.cpp TestFont.h TextTests.cpp TextureFileTests.cpp TextureTests.cpp TieTests.cpp TransparentPartTests.cpp
    UploadTests.cpp ViewTests.cpp WindowTests.cpp Workers.h)
set_source_files_properties(Drivers.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(GraphicsTests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(GraphicsTests PRIVATE DesktopSupport GraphicsHarness)

set(shaders Attributes ClipSpace Constants CopyTexels LastVarying Merged Paint Probe SampleShadowed Scale Screen Skinned
    Sliced Sum)
list(TRANSFORM shaders REPLACE ".+" "Shaders/\\0.glsl")
dihedral_add_shaders(GraphicsTests FILES ${shaders})
dihedral_add_shaders(GraphicsTests FILES Shaders/Merged.glsl NAME MergedGradients DEFINES GRADIENTS)
dihedral_add_shaders(GraphicsTests FILES Shaders/Sliced.glsl NAME Clipped DEFINES CLIPPED)
foreach(kind Cubes Samples TwoColors TwoSources Writes)
    string(TOUPPER ${kind} define)
    dihedral_add_shaders(GraphicsTests FILES Shaders/Screen.glsl NAME Screen${kind} DEFINES ${define})
endforeach()
foreach(kind Array Cube Flat Int Shadow Uint Volume)
    string(TOUPPER ${kind} define)
    dihedral_add_shaders(GraphicsTests FILES Shaders/Sample.glsl NAME Sample${kind} DEFINES ${define})
endforeach()
dihedral_add_shaders(GraphicsTests FILES Shaders/Edited.glsl Shaders/ListTint.glsl INCLUDE_DIRECTORIES Shaders/Edited)
if(DIHEDRAL_IMGUI)
    target_sources(GraphicsTests PRIVATE ImGuiTests.cpp)
    target_link_libraries(GraphicsTests PRIVATE Dihedral::ImGui)
endif()
if(WIN32)
    add_library(Direct3DPatching OBJECT Patching.d3d.h Patching.d3d.cpp)
    dihedral_configure_test_code(Direct3DPatching)
    target_link_libraries(Direct3DPatching PUBLIC TestSupport)
endif()
if(DIHEDRAL_DIRECT3D)
    target_sources(GraphicsTests PRIVATE Direct3DCallTests.cpp)
    set_source_files_properties(Direct3DCallTests.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(GraphicsTests PRIVATE Direct3DPatching dxguid)
endif()

# Takes a name, an API and its labels, then further arguments for the program.
function(dihedral_add_graphics_test name api labels)
    # A folder for each keeps their pictures of failures apart.
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    add_test(NAME Graphics.${name} COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:GraphicsTests> --api ${api} ${ARGN}
        WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    set_tests_properties(Graphics.${name} PROPERTIES LABELS "${labels}" RESOURCE_LOCK display)
endfunction()

# Wine takes its Direct3D feature level from the extensions, not from the version.
set(old_driver MESA_GL_VERSION_OVERRIDE=3.3 MESA_EXTENSION_OVERRIDE=-GL_ARB_tessellation_shader
    __EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json __GLX_VENDOR_LIBRARY_NAME=mesa)
foreach(api IN LISTS apis)
    dihedral_add_graphics_test(${api} ${api} ${api} ~[many-states]~[.])
    dihedral_add_graphics_test(Exit.${api} ${api} ${api} [exit])
    # Only Mesa, and Wine's own Direct3D on top of it, can be told to act as an old driver.
    if(CMAKE_HOST_LINUX)
        dihedral_add_graphics_test(OldDriver.${api} ${api} mesa [old-driver])
        set_tests_properties(Graphics.OldDriver.${api} PROPERTIES ENVIRONMENT "${old_driver}")
    endif()
endforeach()
# llvmpipe compiles code for each state. States are cached above the back ends, and only Direct3D has a limit.
dihedral_add_graphics_test(ManyStates.${first_api} ${first_api} "${first_api};slow" [many-states])
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    dihedral_add_graphics_test(Threads gl gl [threads])
    # ThreadSanitizer cannot follow the locks of Mesa's own threads.
    set(without_driver_threads LP_NUM_THREADS=0 MESA_SHADER_CACHE_DISABLE=true)
    set_tests_properties(Graphics.Threads PROPERTIES ENVIRONMENT "${without_driver_threads}")
endif()
if(CMAKE_CROSSCOMPILING AND DIHEDRAL_DIRECT3D AND DIHEDRAL_OPENGL)
    dihedral_add_graphics_test(FallBack gl gl [no-direct3d])
    set_tests_properties(Graphics.FallBack PROPERTIES ENVIRONMENT WINEDLLOVERRIDES=d3d11=)
endif()

if(DIHEDRAL_OPENGL AND LINUX)
    target_sources(GraphicsTests PRIVATE NvidiaTests.cpp)
    dihedral_add_graphics_test(NvidiaPaths gl mesa "[nvidia-paths],[random],[#MeshTests]" --filenames-as-tags)
    # Mesa leaks the value that this variable replaces.
    set_tests_properties(Graphics.NvidiaPaths PROPERTIES ENVIRONMENT "force_gl_vendor=NVIDIA;ASAN_OPTIONS=detect_leaks=0")
endif()

set(check_order -P "${CMAKE_CURRENT_SOURCE_DIR}/FolderOrder.cmake")
add_test(NAME Graphics.FolderOrder COMMAND "${CMAKE_COMMAND}" "-DGRAPHICS=${PROJECT_SOURCE_DIR}/Graphics" ${check_order})
# The check must find each kind of fault in a tree that has them.
set(disorder "${CMAKE_CURRENT_BINARY_DIR}/Disorder")
file(WRITE "${disorder}/Graphics.h" "")
file(WRITE "${disorder}/Backend/A.h" "#include <Dihedral/Graphics/Graphics.h>\n")
file(WRITE "${disorder}/Batching/B.h" "#include \"../Backend/A.h\"\n")
file(WRITE "${disorder}/Models/C.h" "#include \"../Batching/B.h\"\n")
file(WRITE "${disorder}/Unknown/D.h" "")
add_test(NAME Graphics.FolderOrder.Broken COMMAND "${CMAKE_COMMAND}" "-DGRAPHICS=${disorder}" ${check_order})
set_tests_properties(Graphics.FolderOrder.Broken PROPERTIES PASS_REGULAR_EXPRESSION
    "A.h may not use Root.*B.h may not use Backend.*C.h may not use Batching.*D.h is in a folder that has no place")

add_subdirectory(Faults)
add_subdirectory(Interop)
add_subdirectory(Recorded)
