"""Pete-A-Maze, by the graphwin developers: a model answer for Purdue's CS 177.

Step 1: the player walks Pete from the green corner to the red one. A move costs
1, or 3 across an orange sensor, and the lowest score wins.
"""

import sys
from dataclasses import dataclass
from pathlib import Path
from random import random
from time import sleep

from graphics import Entry, GraphWin, Point, Rectangle, Text

LETTERS = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J"]
SENSOR_CHANCE = 0.4


def main() -> None:
    """Step 1: answers the Game Panel's controls until EXIT is clicked."""
    panel = create_panel(top_scores())
    control = ""
    while control != "EXIT" and panel.win.isOpen():
        if control == "NEW PLAYER":
            update_panel(panel, "naming", "Player Name:")
        name = panel.name_box.getText().strip()
        if (control == "START!" or control == "RESET") and name != "":
            control = play_game(panel, name)
        else:
            control = check_panel(panel)
    panel.win.close()


@dataclass
class Panel:
    """Step 2: the Game Panel. Its green control is NEW PLAYER and START! by turns."""

    win: GraphWin
    info: Text
    name_box: Entry
    reset: Rectangle
    reset_label: Text
    green: Rectangle
    green_label: Text
    exit: Rectangle


def create_panel(words: str) -> Panel:
    """Step 2: opens the Game Panel, and returns the objects for all its states."""
    win = GraphWin("Game Panel", 300, 200)
    win.master.geometry("+80+80")
    win.setBackground("light grey")
    label(150, 24, "Pete-A-Maze", 22, "black").draw(win)
    info = label(150, 100, words, 12, "black").draw(win)
    name_box = Entry(Point(150, 130), 24)
    name_box.setFill("white")
    reset = rectangle(5, 165, 75, 30, "yellow", "black")
    reset_label = label(42, 180, "RESET", 12, "black")
    green = rectangle(88, 165, 124, 30, "green", "black").draw(win)
    green_label = label(150, 180, "NEW PLAYER", 12, "white").draw(win)
    exit = rectangle(220, 165, 75, 30, "red", "black").draw(win)
    label(257, 180, "EXIT", 12, "white").draw(win)
    return Panel(win, info, name_box, reset, reset_label, green, green_label, exit)


def update_panel(panel: Panel, state: str, words: str) -> None:
    """Step 2: shows some words, and the objects for the state "naming" or "playing"."""
    panel.info.setText(words)
    panel.green_label.setText("START!" if state == "naming" else "NEW PLAYER")
    panel.name_box.undraw()
    panel.reset.undraw()
    panel.reset_label.undraw()
    if state == "naming":
        panel.name_box.setText("")
        panel.name_box.draw(panel.win)
    elif state == "playing":
        panel.reset.draw(panel.win)
        panel.reset_label.draw(panel.win)


def check_panel(panel: Panel) -> str:
    """Step 2: the label of the control that has been clicked, or "" for none."""
    # The pause keeps the loops that call this from using the whole processor.
    sleep(0.01)
    if panel.win.isOpen() and (click := panel.win.checkMouse()):
        return control_at(panel, click)
    return ""


def control_at(panel: Panel, click: Point) -> str:
    """Step 2: the label of the control that a click is on, or "" for none."""
    if is_inside(panel.exit, click):
        return "EXIT"
    elif is_inside(panel.green, click):
        return panel.green_label.getText()
    elif is_inside(panel.reset, click) and panel.green_label.getText() != "START!":
        return "RESET"
    return ""


def is_inside(control: Rectangle, click: Point) -> bool:
    """Step 2: whether a click is on a control."""
    p1, p2 = control.getP1(), control.getP2()
    x, y = click.getX(), click.getY()
    return p1.getX() <= x <= p2.getX() and p1.getY() <= y <= p2.getY()


def rectangle(x: int, y: int, w: int, h: int, fill: str, outline: str) -> Rectangle:
    """Step 2: makes a Rectangle from its top-left corner, width and height."""
    shape = Rectangle(Point(x, y), Point(x + w, y + h))
    shape.setFill(fill)
    shape.setOutline(outline)
    return shape


def label(x: int, y: int, words: str, size: int, color: str) -> Text:
    """Step 2: makes a bold Text."""
    text = Text(Point(x, y), words)
    text.setSize(size)
    text.setStyle("bold")
    text.setTextColor(color)
    return text


def create_field(x: int, y: int) -> tuple[GraphWin, Rectangle, list[str]]:
    """Step 3: opens the Field at x, y, and returns it with Pete and the sensors."""
    field = GraphWin("The Field", 400, 400)
    field.master.geometry(f"+{x}+{y}")
    field.setBackground("white")
    for row in range(10):
        for column in range(10):
            rectangle(40 * column, 40 * row, 40, 40, "", "light grey").draw(field)
    rectangle(0, 0, 40, 40, "green", "light grey").draw(field)
    rectangle(360, 360, 40, 40, "red", "light grey").draw(field)
    sensors = create_sensors(field)
    pete = rectangle(2, 2, 36, 36, "gold", "black").draw(field)
    return field, pete, sensors


def move_pete(pete: Rectangle, click: Point, sensors: list[str]) -> int:
    """Step 4: moves Pete one cell toward a click, and returns what that costs."""
    column, row = cell_at(pete.getCenter())
    click_column, click_row = cell_at(click)
    right = max(-1, min(click_column - column, 1))
    down = max(-1, min(click_row - row, 1))
    # A click in his own cell gives no step, and one off his row and column two.
    if abs(right) + abs(down) != 1:
        return 0
    pete.move(40 * right, 40 * down)
    border = border_between((column, row), (column + right, row + down))
    return move_cost(border in sensors)


def cell_at(point: Point) -> tuple[int, int]:
    """Step 4: the column and the row that a point is in, each from 0 to 9."""
    return int(point.getX()) // 40, int(point.getY()) // 40


def play_game(panel: Panel, name: str) -> str:
    """Step 5: plays until the Field closes, and returns the last control, or ""."""
    field, pete, sensors = create_field(400, 80)
    message = label(200, 200, "Finished! Click to Close", 18, "black")
    control, score = "", 0
    update_panel(panel, "playing", f"{name}\nScore: {score}")
    while (
        control != "EXIT"
        and control != "NEW PLAYER"
        and panel.win.isOpen()
        and field.isOpen()
    ):
        if click := field.checkMouse():
            if is_finished(pete):
                break
            score += move_pete(pete, click, sensors)
            panel.info.setText(f"{name}\nScore: {score}")
            if is_finished(pete):
                message.draw(field)
                scores_out(name, score)
                panel.info.setText(top_scores())
        control = check_panel(panel)
        if control == "RESET":
            center = pete.getCenter()
            pete.move(20 - center.getX(), 20 - center.getY())
            message.undraw()
            score = 0
            panel.info.setText(f"{name}\nScore: {score}")
    field.close()
    panel.info.setText(top_scores())
    return control


def is_finished(pete: Rectangle) -> bool:
    """Step 5: whether Pete is on the red cell."""
    return cell_at(pete.getCenter()) == (9, 9)


def border_between(start: tuple[int, int], end: tuple[int, int]) -> str:
    """Step 6: A1 is the first border down column A, and b1 the first along row b."""
    if start[0] == end[0]:
        return f"{LETTERS[start[0]]}{max(start[1], end[1])}"
    return f"{LETTERS[start[1]].lower()}{max(start[0], end[0])}"


def create_sensors(win: GraphWin) -> list[str]:
    """Step 7: draws a sensor on about 40% of the borders, and returns those."""
    sensors = []
    for row in range(10):
        for column in range(10):
            # The border on the right of this cell, and then the one below it.
            if column < 9 and random() < SENSOR_CHANCE:
                rectangle(40 * column + 38, 40 * row + 2, 5, 36, "orange", "").draw(win)
                sensors.append(border_between((column, row), (column + 1, row)))
            if row < 9 and random() < SENSOR_CHANCE:
                rectangle(40 * column + 2, 40 * row + 38, 36, 5, "orange", "").draw(win)
                sensors.append(border_between((column, row), (column, row + 1)))
    return sensors


def move_cost(crosses_sensor: bool) -> int:
    """Step 8: what a move adds to the score."""
    return 3 if crosses_sensor else 1


def scores_out(name: str, score: int) -> None:
    """Step 9: adds one game to the end of top_scores.txt."""
    old = read_score_file()
    # An editor may have left the last line without its ending.
    start = "" if old == "" or old.endswith("\n") else "\n"
    try:
        with open("top_scores.txt", "a", encoding="utf-8") as file:
            file.write(f"{start}{name},{score}\n")
    except OSError as error:
        print(f"Cannot add {name},{score} to top_scores.txt: {error}", file=sys.stderr)


def scores_in() -> list[tuple[str, int]]:
    """Step 9: reads top_scores.txt, and returns the four lowest scores."""
    scores = []
    for line in read_score_file().splitlines():
        name, comma, number = line.rpartition(",")
        if comma and number.strip().isdecimal():
            scores.append((name, int(number)))
        elif line.strip() != "":
            print(f"Not a name and a score in top_scores.txt: {line}", file=sys.stderr)
    scores.sort(key=lambda game: game[1])
    del scores[4:]
    return scores


def read_score_file() -> str:
    """Step 9: the text of top_scores.txt, or "" if there is none."""
    path = Path("top_scores.txt")
    return path.read_text("utf-8", errors="replace") if path.is_file() else ""


def top_scores() -> str:
    """Step 9: the top scores as the Game Panel lists them."""
    table = "TOP SCORES"
    for name, score in scores_in():
        table += f"\n{name}    {score}"
    return table


if __name__ == "__main__":
    main()
