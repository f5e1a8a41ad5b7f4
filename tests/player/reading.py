"""A scene's compact arrays, as lists."""

import numpy as np

_PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def as_float(text):
    return float(text.replace("×10", "e").translate(_PLAIN))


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

    def letters(arithmetic, t):
        if not arithmetic or not arithmetic["fates"]:
            return []
        table = np.reshape(list(arithmetic["fates"]), arithmetic["terms"]["shape"])
        return ["".join(node) for node in table[t]]

    return [letters(lines.get("arithmetic"), t) for lines, t in columns(scene, board)]


def headline(scene):
    return [part["text"] for part in scene["answer"]]


def unpacked(text):
    return [ord(character) - ord("1") for character in text]


def by_node(board, text):
    """A packed field about nodes, for each layer of states."""
    table = np.reshape(unpacked(text), (-1, board["height"]))
    return table[board["first"] - board["origin"] : board["stop"] - board["origin"]]


def pointers(scene):
    """ψ, which is None where the node is dead."""
    return [
        [
            node.find("k") if value != "0" else None
            for node, value in zip(layer, values, strict=False)
        ]
        for layer, values in zip(fates(scene), node_values(scene), strict=True)
    ]


def path_from(text):
    """The states of a path such as "F ×2 → L"."""
    runs = (run.partition(" ×") for run in text.split(" → "))
    return [state for state, _, count in runs for _ in range(int(count or 1))]


def table_in(scene, frame, name, field="values"):
    """One of a training frame's tables, as rows of texts. π is one row."""
    pairs = zip(scene["entries"], frame[field], strict=True)
    cells = [(entry["row"], text) for entry, text in pairs if entry["table"] == name]
    return np.reshape([text for _, text in cells], (cells[-1][0] + 1, -1)).tolist()


def gamma_in(scene, frame):
    return np.reshape(unpacked(frame["gamma"]), (-1, len(scene["states"]))) / 1000


def terms_in(scene, frame):
    """For each parameter, the γ or ξ at each of its times."""
    stops = np.cumsum([len(entry["times"]) for entry in scene["entries"]])
    return np.split(np.array(unpacked(frame["weights"])) / 1000, stops[:-1])
