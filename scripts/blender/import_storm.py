"""Adds an exported storm to Blender's scene, with its material, its sun and its first camera.

blender --python import_storm.py -- storm.vdb
"""
import json
import math
import os
import sys

import bpy
from mathutils import Vector


def add_object(name, data):
    added = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(added)
    return added


def storm_material(sidecar):
    material = bpy.data.materials.new("Storm")
    material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    nodes.clear()
    cloud = nodes.new("ShaderNodeVolumePrincipled")
    cloud.inputs["Color"].default_value = (*sidecar["storms"][0]["albedo"], 1)
    cloud.inputs["Density"].default_value = sidecar["extinctionPerMetre"]
    cloud.inputs["Emission Strength"].default_value = sidecar["extinctionPerMetre"]
    emission = nodes.new("ShaderNodeAttribute")
    emission.attribute_name = "emission"
    output = nodes.new("ShaderNodeOutputMaterial")
    emission.location.x, output.location.x = -250, 350
    links.new(emission.outputs["Color"], cloud.inputs["Emission Color"])
    links.new(cloud.outputs["Volume"], output.inputs["Volume"])
    return material


def import_storm(file):
    with open(file + ".json", encoding="utf-8") as text:
        sidecar = json.load(text)
    if sidecar["up"] != "z":
        raise ValueError("Blender has Z up. Export the storm without --up y.")

    volume = bpy.data.volumes.new("Storm")
    volume.filepath = os.path.abspath(file)
    # The default of 0.001 would drop the far plume.
    volume.render.clipping = 0
    volume.materials.append(storm_material(sidecar))
    add_object("Storm", volume)

    light = sidecar["sun" if sidecar["sun"]["direction"][2] > -0.1 else "moon"]
    lamp = bpy.data.lights.new("Sun", "SUN")
    lamp.energy = light["illuminance"][1] / sidecar["whiteLuminance"]
    add_object("Sun", lamp).rotation_euler = Vector(light["direction"]).to_track_quat("Z", "Y").to_euler()

    view = sidecar["cameras"][0]
    lens = bpy.data.cameras.new(view["name"])
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = math.radians(view["fovDegrees"])
    lens.clip_start, lens.clip_end = 10, 1e6
    camera = bpy.context.scene.camera = add_object(view["name"], lens)
    camera.location = view["position"]
    camera.rotation_euler = (Vector(view["target"]) - camera.location).to_track_quat("-Z", "Y").to_euler()

    bpy.context.scene.render.engine = "CYCLES"
    bpy.context.scene.cycles.volume_bounces = 32
    bpy.context.scene.cycles.max_bounces = 32


if __name__ == "__main__":
    import_storm(sys.argv[-1])
