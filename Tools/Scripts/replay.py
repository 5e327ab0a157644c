"""Replays a RenderDoc capture, and writes its pictures and its list of events into a folder."""

import argparse
import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import renderdoc as rd  # type: ignore[import]
from PIL import Image, ImageOps  # type: ignore[import]


def walk(actions: list[Any], markers: tuple[str, ...] = ()) -> Iterator[tuple[Any, tuple[str, ...]]]:
    """Yields each action in order, with the markers around it."""
    for action in actions:
        yield action, markers
        is_marker = action.flags & rd.ActionFlags.PushMarker and not action.flags & rd.ActionFlags.MultiAction
        yield from walk(action.children, markers + (action.customName,) if is_marker else markers)


def kind_of(action: Any) -> str:
    kinds = {"Clear": "clear", "Drawcall": "draw", "Dispatch": "dispatch", "MultiAction": "multi-draw",
             "PushMarker": "marker", "Resolve": "copy", "Copy": "copy", "Present": "present"}
    return next((kind for flag, kind in kinds.items() if action.flags & getattr(rd.ActionFlags, flag)), "")


def target_of(action: Any) -> Any:
    return action.outputs[0] if action.outputs[0] != rd.ResourceId.Null() else action.depthOut


class Replay:
    def __init__(self, controller: Any) -> None:
        self.controller = controller
        self.names = {resource.resourceId: resource.name for resource in controller.GetResources()}
        self.actions = [(action, markers) for action, markers in walk(controller.GetRootActions()) if kind_of(action)]

    def of_kind(self, kind: str) -> list[Any]:
        return [action for action, _ in self.actions if kind_of(action) == kind]

    def save(self, texture: Any, path: Path, is_overlay: bool = False) -> None:
        request = rd.TextureSave()
        request.resourceId = texture
        request.destType = rd.FileType.PNG
        request.mip = 0
        if not self.controller.SaveTexture(request, str(path)).OK():
            sys.exit(f"cannot write {path}")
        # RenderDoc takes every OpenGL texture to have its bottom row first, and Dihedral's have their top row first.
        with Image.open(path) as saved:
            picture = Image.new("RGB", saved.size)
            picture.paste(saved.convert("RGB"), mask=saved.convert("RGBA") if is_overlay else None)
        ImageOps.flip(picture).save(path)

    def save_target(self, action: Any, path: Path) -> None:
        self.controller.SetFrameEvent(action.eventId, True)
        self.save(target_of(action), path)

    def save_wireframe(self, action: Any, path: Path) -> None:
        self.controller.SetFrameEvent(action.eventId, True)
        output = self.controller.CreateOutput(rd.CreateHeadlessWindowingData(16, 16), rd.ReplayOutputType.Texture)
        display = rd.TextureDisplay()
        display.resourceId = target_of(action)
        display.overlay = rd.DebugOverlay.Wireframe
        output.SetTextureDisplay(display)
        output.Display()
        self.save(output.GetDebugOverlayTexID(), path, is_overlay=True)
        output.Shutdown()

    def mesh_output(self, action: Any, most_triangles: int = 16) -> dict[str, Any]:
        """The triangles that the vertex shader gives for the first instance, and the first few in clip space."""
        self.controller.SetFrameEvent(action.eventId, True)
        mesh = self.controller.GetPostVSData(0, 0, rd.MeshDataStage.VSOut)
        count = min(mesh.numIndices, 3 * most_triangles)
        data = self.controller.GetBufferData(mesh.indexResourceId, mesh.indexByteOffset, count * mesh.indexByteStride)
        corners = []
        for index in struct.unpack(f"{count}{'H' if mesh.indexByteStride == 2 else 'I'}", data):
            offset = mesh.vertexByteOffset + (index + mesh.baseVertex) * mesh.vertexByteStride
            corners.append(struct.unpack("4f", self.controller.GetBufferData(mesh.vertexResourceId, offset, 16)))
        return {"event": action.eventId, "triangles": mesh.numIndices // 3, "corners": corners}

    def describe(self, action: Any, markers: tuple[str, ...]) -> dict[str, Any]:
        event = {"event": action.eventId, "kind": kind_of(action), "markers": markers,
                 "name": action.GetName(self.controller.GetStructuredFile())}
        if event["kind"] in ("clear", "draw"):
            event["target"] = self.names.get(target_of(action), "")
        if event["kind"] == "draw":
            event.update(indices=action.numIndices, instances=action.numInstances)
        return event


def line_of(event: dict[str, Any]) -> str:
    counts = f" {event['indices']} indices x {event['instances']}" if "indices" in event else ""
    target = f" -> {event['target']}" if "target" in event else ""
    return f"{event['event']:6} {'  ' * len(event['markers'])}{event['name']}{counts}{target}\n"


def write_evidence(replay: Replay, folder: Path) -> None:
    draws = replay.of_kind("draw")
    if not draws:
        sys.exit("the frame draws nothing")
    clears = [clear for clear in replay.of_kind("clear") if target_of(clear) == target_of(draws[-1])]
    largest = max(draws, key=lambda draw: (draw.numIndices * draw.numInstances, draw.eventId))
    replay.save_target(clears[0], folder / "clear.png")
    replay.save_target(draws[-1], folder / "draw.png")
    replay.save_wireframe(largest, folder / "wireframe.png")

    events = [replay.describe(action, markers) for action, markers in replay.actions]
    frame = {"events": events, "resources": sorted(set(replay.names.values())), "mesh": replay.mesh_output(largest)}
    (folder / "events.txt").write_text("".join(map(line_of, events)), encoding="utf-8")
    (folder / "frame.json").write_text(json.dumps(frame, indent=1), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("capture", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()

    rd.InitialiseReplay(rd.GlobalEnvironment(), [])
    capture = rd.OpenCaptureFile()
    result = capture.OpenFile(str(arguments.capture), "", None)
    if result.OK():
        result, controller = capture.OpenCapture(rd.ReplayOptions(), None)
    if not result.OK():
        sys.exit(f"{arguments.capture}: {result.Message()}")
    write_evidence(Replay(controller), arguments.folder)
    controller.Shutdown()
    capture.Shutdown()
    rd.ShutdownReplay()


if __name__ == "__main__":
    main()
