"""Writes the sample's two models, sheep.glb and field.glb, into the present folder."""
import json
import random
import struct
from collections.abc import Iterable, Sequence
from math import cos, hypot, pi, sin, tau
from typing import Any

Vector = Sequence[float]
Vertex = tuple[Vector, Vector]  # a position and a colour

WOOL, FACE, WOOD, STONE = 0xF4EFE4, 0x3A3030, 0x7A5636, 0x8E8C88
FIELD_RADIUS = 21


def linear(rgb: int, shade: float = 1) -> Vector:
    return [min(1, ((rgb >> shift & 255) / 255) ** 2.2 * shade) for shift in (16, 8, 0)] + [1]


class Mesh:
    """Flat-shaded triangles with vertex colours. A vertex follows one joint."""

    def __init__(self) -> None:
        self.positions: list[Vector] = []
        self.colors: list[Vector] = []
        self.joints: list[Vector] = []
        self.indices: list[Vector] = []

    def sheet(self, rows: list[list[Vertex]], joint: int = 0) -> None:
        """Joins closed rows of vertices, each as long as the others."""
        first, width = len(self.positions), len(rows[0])
        for position, color in (vertex for row in rows for vertex in row):
            self.positions.append(position)
            self.colors.append(color)
            self.joints.append([joint, 0, 0, 0])
        for low in range(first, len(self.positions) - width, width):
            for i in range(width):
                a, b = low + i, low + (i + 1) % width
                self.indices += [[a], [b], [b + width], [a], [b + width], [a + width]]

    def turned(self, outline: Sequence[tuple[float, float]], at: Vector, size: Vector, rgb: int,
               sides: int = 6, joint: int = 0) -> None:
        """Turns an outline of (radius, height) about the y axis, with a twist between rows."""
        def point(radius: float, height: float, angle: float) -> Vertex:
            unit = radius * sin(angle), height, radius * cos(angle)
            return [a + s * u for a, s, u in zip(at, size, unit)], linear(rgb)
        self.sheet([[point(*step, tau * (i + row / 2) / sides) for i in range(sides)]
                    for row, step in enumerate(outline)], joint)

    def ball(self, at: Vector, size: Vector, rgb: int, sides: int = 6, joint: int = 0) -> None:
        steps = sides * 2 // 3
        outline = [(sin(pi * i / steps), -cos(pi * i / steps)) for i in range(steps + 1)]
        self.turned(outline, at, size, rgb, sides, joint)

    def post(self, at: Vector, size: Vector, rgb: int, joint: int = 0) -> None:
        self.turned([(0, 0), (1, 0), (1, 1), (0, 1)], at, size, rgb, 5, joint)


class File:
    def __init__(self) -> None:
        self.bytes = b""
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}}

    def add(self, kind: str, **fields: object) -> int:
        self.json.setdefault(kind, []).append(fields)
        return len(self.json[kind]) - 1

    def accessor(self, rows: Sequence[Vector], code: str = "f", **fields: object) -> int:
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.bytes), byteLength=len(data))
        self.bytes += data + bytes(-len(data) % 4)
        kind = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(rows[0])]
        return self.add("accessors", bufferView=view, count=len(rows), type=kind,
                        componentType={"f": 5126, "H": 5123, "B": 5121}[code], **fields)

    def bounded(self, rows: Sequence[Vector]) -> int:
        columns = list(zip(*rows))
        return self.accessor(rows, min=[min(c) for c in columns], max=[max(c) for c in columns])

    def mesh(self, mesh: Mesh, skinned: bool = False, **material: object) -> int:
        colors = [[round(65535 * part) for part in color] for color in mesh.colors]
        attributes = {"POSITION": self.bounded(mesh.positions),
                      "COLOR_0": self.accessor(colors, "H", normalized=True)}
        if skinned:
            attributes["JOINTS_0"] = self.accessor(mesh.joints, "B")
            attributes["WEIGHTS_0"] = self.accessor([[255, 0, 0, 0]] * len(mesh.joints), "B",
                                                    normalized=True)
        index = self.add("materials", pbrMetallicRoughness={"metallicFactor": 0}, **material)
        return self.add("meshes", primitives=[{"attributes": attributes, "material": index,
                                               "indices": self.accessor(mesh.indices, "H")}])

    def write(self, name: str, roots: Iterable[int]) -> None:
        self.add("buffers", byteLength=len(self.bytes))
        self.add("scenes", nodes=list(roots))
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        with open(name, "wb") as file:
            file.write(struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(self.bytes)))
            file.write(struct.pack("<I4s", len(text), b"JSON") + text)
            file.write(struct.pack("<I4s", len(self.bytes), b"BIN") + self.bytes)


def nod(file: File, name: str, swings: Sequence[Vector]) -> None:
    """An animation of one second. Each joint turns about x by (middle, swing, phase)."""
    times = [i / 12 for i in range(13)]
    keys = file.bounded([[time] for time in times])
    samplers = []
    for middle, swing, phase in swings:
        halves = [(middle + swing * sin(tau * (time + phase))) / 2 for time in times]
        turns = file.accessor([[sin(half), 0, 0, cos(half)] for half in halves])
        samplers.append({"input": keys, "output": turns})
    file.add("animations", name=name, samplers=samplers,
             channels=[{"sampler": i, "target": {"node": i, "path": "rotation"}}
                       for i in range(len(swings))])


def make_sheep() -> None:
    """It faces +z. The joints are its body, its neck and its four legs."""
    hips = [[x, 0.5, z] for z in (0.3, -0.3) for x in (0.17, -0.17)]
    joints: list[Vector] = [[0, 0, 0], [0, 0.68, 0.3], *hips]
    sheep = Mesh()
    sheep.ball([0, 0.68, 0], [0.4, 0.36, 0.6], WOOL, 9)
    sheep.ball([0, 0.74, -0.6], [0.09, 0.11, 0.09], WOOL)
    sheep.ball([0, 0.9, 0.7], [0.15, 0.16, 0.25], FACE, joint=1)
    sheep.ball([0, 0.96, 0.55], [0.19, 0.2, 0.2], WOOL, joint=1)
    sheep.ball([0, 0.97, 0.63], [0.36, 0.04, 0.07], FACE, joint=1)
    for leg, (x, _, z) in enumerate(hips):
        sheep.post([x, 0, z], [0.055, 0.55, 0.055], FACE, joint=2 + leg)

    file = File()
    for place in joints:
        file.add("nodes", translation=place)
    file.json["nodes"][0]["children"] = list(range(1, len(joints)))
    binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for x, y, z in joints]
    skin = file.add("skins", joints=list(range(len(joints))),
                    inverseBindMatrices=file.accessor(binds))
    nod(file, "walk", [(0, 0.025, 0.25), (0, 0.1, 0), *((0, 0.5, p) for p in (0, 0.5, 0.5, 0))])
    nod(file, "graze", [(0.08, 0, 0), (1.25, 0.08, 0), *[(-0.08, 0, 0)] * 4])
    file.write("sheep.glb", [0, file.add("nodes", mesh=file.mesh(sheep, True), skin=skin)])


def ground_at(radius: float, angle: float) -> Vector:
    """The field is flat, and hills rise round it."""
    x, z = radius * sin(angle), radius * cos(angle)
    rise = min(max(radius - FIELD_RADIUS - 3, 0) / 40, 1)
    return [x, rise * (3 + 2.5 * sin(x / 9) * cos(z / 11 + 1)), z]


def make_field() -> None:
    random.seed(1)
    ground, pine, oak, rock, flower, pole, lantern = (Mesh() for _ in range(7))
    radii = [90, 76, 64, 54, 46, 39, 33, 28, 24, 20, 16, 12, 8, 4, 0]
    ground.sheet([[(ground_at(radius, tau * (i + row / 2) / 40),
                    linear(0x6F9E3C, random.uniform(0.8, 1.2) if radius else 1)) for i in range(40)]
                  for row, radius in enumerate(radii)])
    for tree in pine, oak:
        tree.post([0, -0.5, 0], [0.22, 3, 0.22], WOOD)
    for tier in range(3):
        pine.turned([(0, 0), (1.6 - 0.4 * tier, 0), (0, 2)], [0, 1 + tier, 0], [1] * 3, 0x2F6B45, 7)
        oak.ball([sin(2 * tier), 2.8 + tier / 2, cos(2 * tier) / 2], [1.5, 1.2, 1.5], 0x5B8F35, 7)
    rock.ball([0, 0.05, 0], [0.7, 0.45, 0.55], STONE, 5)
    flower.ball([0, 0.07, 0], [0.08, 0.05, 0.08], 0xFFD84A, 4)
    pole.post([0, 0, 0], [0.07, 2.3, 0.07], WOOD)
    lantern.ball([0, 0, 0], [0.2] * 3, 0xFFB060)

    file = File()
    file.add("nodes", mesh=file.mesh(ground))
    edge = FIELD_RADIUS + 2
    for mesh, count, near, far in ((pine, 70, edge, 60), (oak, 24, edge, 45),
                                   (rock, 30, edge - 2, 32), (flower, 300, 0, edge)):
        index = file.mesh(mesh)
        for _ in range(count):
            radius = hypot(near, (random.random() * (far * far - near * near)) ** 0.5)
            half = random.uniform(0, pi)
            place = [round(part, 2) for part in ground_at(radius, random.uniform(0, tau))]
            file.add("nodes", mesh=index, translation=place, rotation=[0, sin(half), 0, cos(half)],
                     scale=[round(random.uniform(0.8, 1.4), 2)] * 3)
    pole_mesh, lantern_mesh = file.mesh(pole), file.mesh(lantern, emissiveFactor=[1, 0.7, 0.3])
    for i in range(8):
        x, _, z = ground_at(FIELD_RADIUS - 1, tau * i / 8)
        file.add("nodes", mesh=pole_mesh, translation=[x, 0, z])
        file.add("nodes", mesh=lantern_mesh, translation=[x, 2.45, z],
                 extensions={"KHR_lights_punctual": {"light": 0}})
    file.json["extensionsUsed"] = ["KHR_lights_punctual"]
    file.json["extensions"] = {"KHR_lights_punctual": {"lights": [
        {"type": "point", "color": [1, 0.55, 0.2], "intensity": 25, "range": 6}]}}
    file.write("field.glb", range(len(file.json["nodes"])))


make_sheep()
make_field()
