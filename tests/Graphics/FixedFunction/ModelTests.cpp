#include "engine/model.h"

#include "cLogWatch.h"
#include "cScratchFolder.h"

#include <Dihedral/Engine/Text.h>

#include <GLFW/glfw3.h>
#include <catch2/catch_test_macros.hpp>

#include <array>

namespace dihedral::tests {
namespace {

// Windows' gl.h stops at OpenGL 1.1.
constexpr GLenum texture1 = 0x84C1;
constexpr GLenum activeTexture = 0x84E0;
constexpr GLenum vertexArrayBinding = 0x85B5;
constexpr GLenum vertexAttribArrayEnabled = 0x8622;
constexpr GLenum arrayBuffer = 0x8892;
constexpr GLenum elementArrayBuffer = 0x8893;
constexpr GLenum arrayBufferBinding = 0x8894;
constexpr GLenum elementArrayBufferBinding = 0x8895;
constexpr GLenum fragmentShader = 0x8B30;
constexpr GLenum currentProgram = 0x8B8D;
constexpr GLenum primitiveRestart = 0x8F9D;

constexpr int side = 128;
constexpr std::string_view leftSquare = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
constexpr std::string_view rightSquare = "v 3 0 0\nv 4 0 0\nv 4 1 0\nv 3 1 0\nf 1 2 3 4\n";
constexpr std::string_view blank = "..../..../..../....";
constexpr std::string_view leftDrawn = "..../..../..../#...";

template <typename Result = void, typename... Arguments>
Result Gl(const char* name, Arguments... arguments) {
#ifdef _WIN32
    using Function = Result(__stdcall*)(Arguments...);
#else
    using Function = Result (*)(Arguments...);
#endif
    return reinterpret_cast<Function>(glfwGetProcAddress(name))(arguments...);
}

GLint Integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/// A default GLFW window that shows 0 to 4 each way.
class cPlainWindow {
public:
    explicit cPlainWindow(bool isCore = false) {
        REQUIRE(glfwInit());
        glfwDefaultWindowHints();
        if (isCore) {
            glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
            glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
            glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        }
        handle = glfwCreateWindow(side, side, "Model", nullptr, nullptr);
        REQUIRE(handle);
        glfwMakeContextCurrent(handle);
        glViewport(0, 0, side, side);
        if (!isCore) {
            glMatrixMode(GL_PROJECTION);
            glOrtho(0, 4, 0, 4, -1, 1);
        }
        glClear(GL_COLOR_BUFFER_BIT);
    }
    cPlainWindow(const cPlainWindow&) = delete;
    cPlainWindow& operator=(const cPlainWindow&) = delete;
    // glfwTerminate would unload the driver, and the leak checker would then report the driver's own globals.
    ~cPlainWindow() { glfwDestroyWindow(handle); }

    /// The sixteen cells from the top: # if all orange, a dot if all black, and otherwise a question mark.
    std::string Picture() const {
        using Pixel = std::array<GLubyte, 3>;
        constexpr int cell = side / 4;
        std::string picture;
        for (int row = 3; row >= 0; --row) {
            for (int column = 0; column < 4; ++column) {
                std::vector<Pixel> pixels(cell * cell);
                glReadPixels(column * cell, row * cell, cell, cell, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
                const auto isAll = [&](Pixel color) { return pixels == std::vector(pixels.size(), color); };
                picture += isAll({255, 128, 0}) ? '#' : isAll({0, 0, 0}) ? '.' : '?';
            }
            picture += row > 0 ? "/" : "";
        }
        CHECK(glGetError() == GL_NO_ERROR);
        return picture;
    }

    std::string PictureOf(const engine::Model& model) const {
        glClear(GL_COLOR_BUFFER_BIT);
        model.Draw();
        return Picture();
    }

    GLFWwindow* handle = nullptr;
};

struct sModelFiles {
    cScratchFolder folder;

    std::string Write(std::string_view text, std::string_view name = "model.obj") const {
        return ToUtf8(folder.Write(name, text));
    }
};

} // namespace

TEST_CASE_METHOD(sModelFiles, "A model draws its faces, and a default one draws nothing") {
    const cPlainWindow window;
    CHECK(window.PictureOf(engine::Model()) == blank);
    CHECK(window.PictureOf(engine::Model(Write(leftSquare))) == leftDrawn);
    CHECK(window.PictureOf(engine::Model(Write(leftSquare, "any.txt"))) == leftDrawn);
}

TEST_CASE_METHOD(sModelFiles, "A concave face is drawn inside its outline") {
    const cPlainWindow window;
    const engine::Model model(
        Write("v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf -8 -7 -6 -5 -4 -3 -2 -1"));
    glEnable(GL_CULL_FACE);
    CHECK(window.PictureOf(model) == "..../#.#./#.#./###.");
}

TEST_CASE_METHOD(sModelFiles, "Load replaces what was loaded") {
    const cPlainWindow window;
    engine::Model model(Write(leftSquare));
    CHECK(window.PictureOf(model) == leftDrawn);
    model.Load(Write(rightSquare));
    CHECK(window.PictureOf(model) == "..../..../..../...#");
}

TEST_CASE_METHOD(sModelFiles, "Lines other than v and f are ignored, even malformed ones") {
    const cPlainWindow window;
    cLogWatch log;
    const engine::Model model(Write("mtllib absent.mtl\nvn oops\nvt\n?!\nusemtl x\nvp 1\n"
                                    "v 0 0 0 0 0 1\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1/9/9 2//7 3/0 4\n"));
    CHECK(window.PictureOf(model) == leftDrawn);
    CHECK(log.TakeAll().empty());
}

TEST_CASE_METHOD(sModelFiles, "An error is printed and leaves the model empty") {
    const cPlainWindow window;
    cLogWatch log;
    engine::Model model(Write(leftSquare));
    model.Load(Write(Concat(leftSquare, "f 1 2 5\n")));
    log.Expect({"model.obj:6: position index 5"});
    CHECK(window.PictureOf(model) == blank);

    model.Load(Write(leftSquare));
    model.Load(ToUtf8(folder.Path("absent.obj")));
    log.Expect({"absent.obj: no such file"});
    CHECK(window.PictureOf(model) == blank);
}

TEST_CASE_METHOD(sModelFiles, "Draw does nothing with no context, and a model outlives its contexts") {
    const engine::Model model(Write(leftSquare));
    for (int lifetime = 0; lifetime < 2; ++lifetime) {
        model.Draw();
        const cPlainWindow window;
        glfwMakeContextCurrent(nullptr);
        model.Draw();
        glfwMakeContextCurrent(window.handle);
        CHECK(window.Picture() == blank);
        CHECK(window.PictureOf(model) == leftDrawn);
    }
}

TEST_CASE_METHOD(sModelFiles, "Several models and copies draw together, under the caller's matrices") {
    const cPlainWindow window;
    const engine::Model left(Write(leftSquare));
    const std::vector<engine::Model> models{left, Write(rightSquare)};
    for (const engine::Model& model : models)
        model.Draw();
    glMatrixMode(GL_MODELVIEW);
    glTranslatef(1, 2, 0);
    left.Draw();
    CHECK(window.Picture() == "..../.#../..../#..#");
}

TEST_CASE_METHOD(sModelFiles, "The caller's fixed-function state is kept, and does not change the colour") {
    const cPlainWindow window;
    const GLubyte blue[4][4] = {{0, 0, 255, 255}};
    const GLshort positions[8] = {};
    Gl("glActiveTexture", texture1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, blue);
    glColor3f(0, 1, 0);
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, blue);
    glVertexPointer(2, GL_SHORT, 0, positions);
    glEnableClientState(GL_COLOR_ARRAY);
    Gl("glPrimitiveRestartIndex", GLuint{1});
    const GLenum features[] = {GL_LIGHTING, GL_FOG, GL_TEXTURE_2D, primitiveRestart};
    for (const GLenum feature : features)
        glEnable(feature);

    CHECK(window.PictureOf(engine::Model(Write(leftSquare))) == leftDrawn);

    for (const GLenum feature : features)
        CHECK(glIsEnabled(feature));
    CHECK(glIsEnabled(GL_COLOR_ARRAY));
    CHECK(!glIsEnabled(GL_VERTEX_ARRAY));
    CHECK(Integer(GL_VERTEX_ARRAY_TYPE) == GL_SHORT);
    CHECK(Integer(activeTexture) == texture1);
    CHECK(Integer(GL_MATRIX_MODE) == GL_PROJECTION);
    CHECK(Integer(GL_ATTRIB_STACK_DEPTH) + Integer(GL_CLIENT_ATTRIB_STACK_DEPTH) == 0);
    std::array<float, 4> color{};
    glGetFloatv(GL_CURRENT_COLOR, color.data());
    CHECK(color == std::array<float, 4>{0, 1, 0, 1});
}

TEST_CASE_METHOD(sModelFiles, "The caller's program, buffers and vertex array are kept") {
    const cPlainWindow window;
    const char* const source = "void main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }";
    const GLuint program = Gl<GLuint>("glCreateShaderProgramv", fragmentShader, 1, &source);
    Gl("glUseProgram", program);
    GLuint buffers[2] = {};
    Gl("glGenBuffers", 2, &buffers[0]);
    GLuint vertexArray = 0;
    SECTION("with no vertex array object") {}
    SECTION("with one") {
        Gl("glGenVertexArrays", 1, &vertexArray);
        Gl("glBindVertexArray", vertexArray);
    }
    Gl("glBindBuffer", arrayBuffer, buffers[0]);
    Gl("glBindBuffer", elementArrayBuffer, buffers[1]);
    Gl("glEnableVertexAttribArray", GLuint{0});

    CHECK(window.PictureOf(engine::Model(Write(leftSquare))) == leftDrawn);

    CHECK(Integer(currentProgram) == static_cast<GLint>(program));
    CHECK(Integer(vertexArrayBinding) == static_cast<GLint>(vertexArray));
    CHECK(Integer(arrayBufferBinding) == static_cast<GLint>(buffers[0]));
    CHECK(Integer(elementArrayBufferBinding) == static_cast<GLint>(buffers[1]));
    GLint isEnabled = 0;
    Gl("glGetVertexAttribiv", GLuint{0}, vertexAttribArrayEnabled, &isEnabled);
    CHECK(isEnabled);
}

TEST_CASE_METHOD(sModelFiles, "In a core context Draw says why it cannot draw") {
    const cPlainWindow window(true);
    cLogWatch log;
    CHECK(window.PictureOf(engine::Model(Write(leftSquare))) == blank);
    log.Expect({"compatibility"});
}

} // namespace dihedral::tests
