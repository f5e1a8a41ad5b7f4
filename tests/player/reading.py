"""A scene's compact arrays, as lists."""

import numpy as np


def texts(scene, array):
    return np.array([scene["texts"][k] for k in array["items"]]).reshape(array["shape"]).tolist()


def columns(scene, board):
    """Each layer's lines, and which of their times it is."""
    found = {
        lines["layer"] + t: (lines, t)
        for lines in scene["boards"][board]["lines"]
        for t in range(lines["values"]["shape"][0])
    }
    return [found[layer] for layer in sorted(found)]


def node_values(scene, board=0):
    return [texts(scene, lines["values"])[t] for lines, t in columns(scene, board)]


def fates(scene, board=0):
    """For each layer and node, a letter for each edge into it."""
    return [
        [
            "".join(node)
            for node in np.array(list(lines["fates"])).reshape(lines["terms"]["shape"])[t]
        ]
        if lines["fates"]
        else []
        for lines, t in columns(scene, board)
    ]


def pointers(scene):
    """ψ, which is None where the node is dead."""
    return [
        [
            node.find("k") if value != "0" else None
            for node, value in zip(layer, values, strict=False)
        ]
        for layer, values in zip(fates(scene), node_values(scene), strict=True)
    ]
