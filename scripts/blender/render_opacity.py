"""Renders a storm's opacity with Cycles, as the alpha of a picture.

blender --background --python render_opacity.py -- storm.vdb WIDTH HEIGHT picture.png
"""
import os
import sys

import bpy

sys.dont_write_bytecode = True
sys.path.append(os.path.dirname(__file__))
from import_storm import import_storm

file, width, height, picture = sys.argv[-4:]
bpy.ops.wm.read_factory_settings(use_empty=True)
import_storm(file)
# Cloud that only absorbs has the same opacity, and needs few samples.
bpy.data.materials["Storm"].node_tree.nodes["Principled Volume"].inputs["Color"].default_value = (0, 0, 0, 1)

scene = bpy.context.scene
scene.cycles.samples = 8
scene.cycles.filter_width = 1
scene.cycles.use_denoising = False
scene.render.film_transparent = True
scene.render.resolution_x, scene.render.resolution_y = int(width), int(height)
scene.render.filepath = picture
bpy.ops.render.render(write_still=True)
