"""Prints, as JSON, what OpenVDB finds in each file that is named: its grids by name."""
import json
import sys

import pyopenvdb


def describe(grid):
    return {
        "metadata": grid.metadata,
        "type": grid.valueTypeName,
        "voxelSize": grid.transform.voxelSize(),
        "firstCenter": grid.transform.indexToWorld((0, 0, 0)),
        "activeBox": grid.evalActiveVoxelBoundingBox(),
        "voxels": [
            {"index": voxel.min, "place": grid.transform.indexToWorld(voxel.min), "value": voxel.value}
            for voxel in grid.citerOnValues()
        ],
    }


# Each grid is read alone, by its offset, as Blender does.
files = [
    {grid.name: describe(pyopenvdb.read(file, grid.name)) for grid in pyopenvdb.readAllGridMetadata(file)}
    for file in sys.argv[1:]
]
print(json.dumps(files))
