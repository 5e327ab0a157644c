// A plain OpenGL program, with its own window, context and GLSL, that hands one pass to Dihedral. It keeps OpenGL's
// usual conventions: it draws straight into the window, bottom row first, with clip depth from -1 to 1. All that
// concerns Dihedral is in DrawFrames and Run.

#include "cRun.h"

#include <Dihedral/Graphics/OpenGLInterop.h>

#include <glm/ext/matrix_clip_space.hpp>

#include <glad/gl.h>

#include <GLFW/glfw3.h>

using namespace example;

namespace {

constexpr const char* vertexGlsl = R"(#version 450
    layout(location = 0) uniform mat4 viewProjection;
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 color;
    out vec3 shade;
    void main() {
        shade = color;
        gl_Position = viewProjection * vec4(position, 1);
    })";
constexpr const char* fragmentGlsl = R"(#version 450
    in vec3 shade;
    out vec4 pixel;
    void main() { pixel = vec4(shade, 1); })";

// The game sets this state once and never again, so the picture shows that Dihedral leaves it as it was.
void SetUpRenderer() {
    const GLuint program = glCreateProgram();
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, stage == GL_VERTEX_SHADER ? &vertexGlsl : &fragmentGlsl, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);

    GLuint vertices = 0;
    glGenBuffers(1, &vertices);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(GameCorners().size_bytes()), GameCorners().data(),
                 GL_STATIC_DRAW);
    for (const GLuint input : {0u, 1u}) {
        glEnableVertexAttribArray(input);
        glVertexAttribPointer(input, 3, GL_FLOAT, GL_FALSE, sizeof(sGameVertex),
                              reinterpret_cast<const void*>(input * sizeof(glm::vec3)));
    }
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glClearColor(0, 0, 0, 1);
}

void Resize(glm::ivec2 size) {
    const glm::vec2 extent = size;
    const glm::mat4 viewProjection = glm::perspectiveRH_NO(fieldOfView, extent.x / extent.y, nearPlane, farPlane) *
                                     glm::lookAt(eye, glm::vec3(0), glm::vec3(0, 1, 0));
    glViewport(0, 0, size.x, size.y);
    glUniformMatrix4fv(0, 1, GL_FALSE, &viewProjection[0][0]);
}

cResult ReadBackBuffer(glm::ivec2 size, sImage& image) {
    image.shape = {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y), eFormat::RGBA8Srgb};
    image.bytes.resize(static_cast<std::size_t>(image.shape.Bytes()));
    for (int row = 0; row < size.y; ++row)
        glReadPixels(0, size.y - 1 - row, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.bytes[row * size.x * 4]);
    const GLenum error = glGetError();
    return error == GL_NO_ERROR ? cResult{} : cResult::Failure(eResult::DriverError, "OpenGL error ", error);
}

cResult DrawFrames(cRun& run, GLFWwindow* window) {
    cBox box;
    cRenderTarget target;
    DIHEDRAL_TRY(box.Initialize());
    for (glm::ivec2 size(0); !run.IsOver() && glfwWindowShouldClose(window) == GLFW_FALSE; glfwPollEvents()) {
        if (const auto wanted = run.TakeNewSize())
            glfwSetWindowSize(window, wanted->x, wanted->y);
        const glm::ivec2 lastSize = size;
        glfwGetFramebufferSize(window, &size.x, &size.y);
        size = glm::max(size, 1);
        if (size != lastSize) {
            glfwSwapBuffers(window); // some drivers resize their buffers only then
            Resize(size);
            DIHEDRAL_TRY(OpenGLInterop::WrapFramebuffer(
                target, {.width = static_cast<std::uint32_t>(size.x), .height = static_cast<std::uint32_t>(size.y)}));
        }

        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLES, 0, wallCorners);

        Graphics::BeginPass({.name = "Box", .target = &target});
        box.Draw(run.Frame());
        Graphics::EndPass();

        glDrawArrays(GL_TRIANGLES, wallCorners, barCorners);

        DIHEDRAL_TRY(Graphics::RenderFrame());
        DIHEDRAL_TRY(run.EndFrame([&](sImage& image) { return ReadBackBuffer(size, image); }));
        glfwSwapBuffers(window);
    }
    return {};
}

cResult Run(cRun& run) {
    if (glfwInit() == GLFW_FALSE)
        return cResult::Failure(eResult::Unsupported, "GLFW does not start");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_COMPAT_PROFILE);
    GLFWwindow* window = glfwCreateWindow(firstSize.x, firstSize.y, "OpenGL host", nullptr, nullptr);
    cResult result = cResult::Failure(eResult::Unsupported, "there is no window with OpenGL 4.5");
    if (window != nullptr) {
        glfwMakeContextCurrent(window);
        gladLoadGL(glfwGetProcAddress);
        SetUpRenderer();
        if ((result = OpenGLInterop::Initialize()))
            result = DrawFrames(run, window);
        Graphics::CleanUp(); // while the context is still there
    }
    glfwTerminate();
    return result;
}

} // namespace

int main(int argc, char** argv) {
    return cRun::Main(argc, argv, Run);
}
