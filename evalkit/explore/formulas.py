"""How each metric is written out, for the figures that show its working."""

from evalkit.drawing.look import INK
from evalkit.drawing.panels import Panel, formula
from evalkit.metrics.confusion import METRICS, Confusion, measure
from evalkit.metrics.display import number

WORKING = {
    "accuracy": ("{tp} + {tn}", "{n}"),
    "precision": ("{tp}", "{tp} + {fp}"),
    "recall": ("{tp}", "{tp} + {fn}"),
    "specificity": ("{tn}", "{tn} + {fp}"),
    "npv": ("{tn}", "{tn} + {fn}"),
    "prevalence": ("{tp} + {fn}", "{n}"),
    "balanced_accuracy": ("{tp} / {positives} + {tn} / {negatives}", "2"),
    "f1_macro": (
        "2 × {tp} / ({positives} + {flagged}) + 2 × {tn} / ({negatives} + {unflagged})",
        "2",
    ),
    "f1": ("{tp}", "{tp} + ({fn} + {fp}) / 2"),
    "mcc": ("{tp} × {tn} − {fp} × {fn}", "√({flagged} × {positives} × {negatives} × {unflagged})"),
}


def working(metric: str, table: Confusion, colour: str = INK) -> Panel:
    result = number(measure(table, metric), 3)
    return formula(METRICS[metric][0], *WORKING[metric], result, table, colour)
