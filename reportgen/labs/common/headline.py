"""The terminal's words for the data. Symbols are spelt out, since a console may not be UTF-8."""

from reportgen.errors import say
from reportgen.labs.lab import Published
from reportgen.terminal import abridge

WATCHED = {
    "data.target": ("target", "目标列"),
    "data.rows_used": ("rows used", "使用行数"),
    "preparation.features": ("features", "特征数"),
}


def describe_data(results: Published) -> list[str]:
    data, split, features = results["data"], results["split"], results["preparation"]["features"]
    parts = {"train": ("training", "训练"), "validation": ("validation", "验证"), "test": ("test", "测试")}
    counts = [
        say(f"{split[key]} {en}", f"{zh} {split[key]}") for key, (en, zh) in parts.items() if split.get(key)
    ]
    divided = say(f" ({', '.join(counts)})", f"（{'，'.join(counts)}）") if counts[1:] else ""
    target = say(f"; target {data['target']}", f"；目标列 {data['target']}") if data["target"] else ""
    lines = [
        say(
            f"{data['source']}: {data['rows_used']} of {data['rows_read']} rows used{divided}{target}; "
            f"features: {features}",
            f"{data['source']}：共 {data['rows_read']} 行，使用 {data['rows_used']} 行{divided}{target}；"
            f"特征 {features} 个",
        )
    ]
    if data["excluded"]:
        lines.append(say("Columns set aside: ", "未使用的列：") + abridge(list(data["excluded"])))
    return lines
