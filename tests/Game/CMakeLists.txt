dihedral_add_test_program(GameTests cGameTest.h cGameTest.cpp AsteroidsTests.cpp BadInputTests.cpp SceneTests.cpp
    ValleyTests.cpp)
target_link_libraries(GameTests PRIVATE AsteroidsRules StreamedValley Catch2::Catch2WithMain)
add_dependencies(GameTests MyGame)
add_subdirectory(Viewer)
add_test(NAME Game.Rules COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:GameTests> [rules])

# Runs the test cases that `tags` selects. Further arguments are environment variables, which reach MyGame too.
function(dihedral_add_game_test name api tags)
    add_test(NAME Game.${name}.${api} COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:GameTests> "${tags}")
    set(environment "MYGAME=$<TARGET_FILE:MyGame>" MYGAME_API=${api} ${ARGN})
    set_tests_properties(Game.${name}.${api} PROPERTIES LABELS ${api} ENVIRONMENT "${environment}"
        SKIP_REGULAR_EXPRESSION "only Mesa can pose")
endfunction()

function(dihedral_test_game_on api)
    dihedral_add_game_test(Rectangle ${api} [each-api])
    if(CMAKE_HOST_LINUX)
        set(launcher ${DIHEDRAL_TEST_LAUNCHER})
        if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
            # Closing the window unloads Mesa's driver, whose globals' memory then looks leaked. Preloading keeps it.
            find_library(DIHEDRAL_MESA_DRIVER swrast_dri.so PATH_SUFFIXES dri REQUIRED)
            set(launcher env "LD_PRELOAD=${DIHEDRAL_MESA_DRIVER}" ASAN_OPTIONS=verify_asan_link_order=0)
        endif()
        add_test(NAME Game.Window.${api}
            COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/window.sh" ${launcher} $<TARGET_FILE:MyGame> --api ${api})
        add_test(NAME Game.ViewerWindow.${api}
            COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/Viewer/viewer.sh" ${launcher} $<TARGET_FILE:MyGame> --api ${api})
        add_test(NAME Game.Play.${api}
            COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/asteroids.sh" ${launcher} $<TARGET_FILE:MyGame> --api ${api})
        set_tests_properties(Game.Window.${api} Game.Play.${api} Game.ViewerWindow.${api} PROPERTIES LABELS ${api})
    endif()
endfunction()

if(DIHEDRAL_OPENGL)
    dihedral_test_game_on(gl)
    dihedral_add_game_test(Options gl [options])
    if(NOT DIHEDRAL_DIRECT3D)
        dihedral_add_game_test(Scenes gl [one-api])
        dihedral_add_game_test(Unavailable gl [no-d3d])
    endif()
    if(CMAKE_HOST_LINUX)
        # Mesa can pose as an older driver.
        dihedral_add_game_test(OldDriver gl [old-driver] MESA_GL_VERSION_OVERRIDE=3.3)
        dihedral_add_game_test(OldCompiler gl [old-compiler]
            MESA_GL_VERSION_OVERRIDE=4.5 MESA_GLSL_VERSION_OVERRIDE=330 MESA_SHADER_CACHE_DISABLE=true)
    endif()
endif()

if(DIHEDRAL_DIRECT3D)
    dihedral_test_game_on(d3d)
    if(DIHEDRAL_OPENGL)
        dihedral_add_game_test(Scenes d3d [both-apis])
    else()
        dihedral_add_game_test(Scenes d3d [one-api])
        dihedral_add_game_test(Options d3d [options])
    endif()
    if(CMAKE_CROSSCOMPILING)
        # These rely on Wine's own Direct3D.
        add_test(NAME Game.Trace.d3d
            COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/trace.sh" ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:MyGame>)
        set_tests_properties(Game.Trace.d3d PROPERTIES LABELS d3d ENVIRONMENT DIHEDRAL_DXVK=0)
        dihedral_add_game_test(Unavailable d3d [no-d3d] DIHEDRAL_DXVK=0 WINEDLLOVERRIDES=d3d11=)
        dihedral_add_game_test(OldDriver d3d [old-driver] DIHEDRAL_DXVK=0 WINE_D3D_CONFIG=MaxShaderModelVS=4)
    endif()
endif()
