"""Guess Master 2.0, by the graphwin developers: a model answer for Purdue's CS 177.

Part 1: the player guesses a secret word from words.txt, letter by letter. Each
wrong guess costs a point and drops one of the ten black pieces of the Block P.
"""

import sys
from dataclasses import dataclass
from math import hypot
from pathlib import Path
from random import randrange
from time import sleep

from graphics import Circle, GraphWin, Point, Polygon, Rectangle, Text

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@dataclass
class ControlPanel:
    """Part 2: the control panel and its two controls."""

    win: GraphWin
    new: Rectangle
    quit: Rectangle


def create_control_panel() -> ControlPanel:
    """Part 2: opens the control panel, and returns its objects."""
    win = GraphWin("Welcome to:", 300, 250)
    win.master.geometry("+80+80")
    win.setBackground("light grey")
    # The title, on a bar across the top.
    draw_box(win, 0, 0, 300, 44, "black")
    draw_text(win, 150, 22, "GUESS MASTER 2.0", 18, "gold")
    # The two controls.
    new = draw_box(win, 20, 60, 100, 40, "gold")
    draw_text(win, 70, 80, "NEW", 12, "black")
    quit = draw_box(win, 180, 60, 100, 40, "black")
    draw_text(win, 230, 80, "QUIT", 12, "gold")
    # The rules.
    rules = (
        "Guess the secret word, a letter at a time.\n"
        "Each wrong guess drops a piece of the\n"
        "Block P. Lose all ten, and the game is over."
    )
    draw_box(win, 12, 114, 276, 64, "white")
    draw_text(win, 150, 146, rules, 10, "black").setStyle("normal")
    return ControlPanel(win, new, quit)


def draw_box(win: GraphWin, x: int, y: int, w: int, h: int, fill: str) -> Rectangle:
    """Part 2: draws a Rectangle, given its top-left corner, width and height."""
    shape = Rectangle(Point(x, y), Point(x + w, y + h))
    shape.setFill(fill)
    return shape.draw(win)


def draw_text(win: GraphWin, x: int, y: int, words: str, size: int, color: str) -> Text:
    """Part 2: draws a bold Text."""
    text = Text(Point(x, y), words)
    text.setSize(size)
    text.setStyle("bold")
    text.setTextColor(color)
    return text.draw(win)


@dataclass
class GamePanel:
    """Part 3: the game panel, its objects, and how its round is going."""

    win: GraphWin
    circles: list[Circle]
    letters: list[Text]
    pieces: list[Polygon]
    blanks: list[Text]
    score_text: Text
    score: int
    guessed: str


def create_game_panel(words: list[str], score_so_far: int) -> tuple[GamePanel, str]:
    """Part 3: opens a game panel, and returns it with a secret word."""
    word = words[randrange(0, len(words))]
    win = GraphWin("Save the Block P", 400, 500)
    win.master.geometry("+400+80")
    return draw_game_panel(win, len(word), score_so_far), word


def draw_game_panel(win: GraphWin, length: int, score_so_far: int) -> GamePanel:
    """Part 3: draws the objects for a word of this length."""
    win.setBackground("gold")
    circles, letters, blanks = [], [], []
    # Two rows of 13 circles, with a letter on each.
    for place, letter in enumerate(ALPHABET):
        x, y = 20 + 30 * (place % 13), 440 + 32 * (place // 13)
        circles.append(Circle(Point(x, y), 14).draw(win))
        circles[place].setFill("black")
        letters.append(draw_text(win, x, y, letter, 12, "white"))
    # The white P, and the black one that covers it.
    draw_block_p(win, "white", "black")
    pieces = draw_block_p(win, "black", "white")
    # A row of boxes, each with an empty Text for its letter.
    width = min(384 // length, 50)
    for place in range(length):
        left = 200 - length * width // 2 + place * width
        draw_box(win, left + 2, 44, width - 4, 46, "gold")
        blanks.append(draw_text(win, left + width // 2, 67, "", 18, "black"))
    # Each round adds 10 points, so the first starts with 10.
    score = score_so_far + 10
    score_text = draw_text(win, 200, 22, f"SCORE: {score}", 16, "black")
    return GamePanel(win, circles, letters, pieces, blanks, score_text, score, "")


def draw_block_p(win: GraphWin, fill: str, outline: str) -> list[Polygon]:
    """Part 3: draws the ten pieces of the Block P, from its foot to its bowl."""
    upright = [
        [(0, 192), (59, 192), (59, 240), (0, 240)],
        [(59, 192), (120, 192), (120, 240), (59, 240)],
        [(28, 146), (90, 146), (90, 192), (28, 192)],
        [(28, 98), (90, 98), (90, 146), (28, 146)],
        [(28, 48), (90, 48), (90, 98), (28, 98)],
        [(0, 0), (90, 0), (90, 48), (0, 48)],
        [(90, 98), (135, 98), (170, 146), (90, 146)],
        [(148, 73), (210, 73), (210, 108), (170, 146), (135, 98), (148, 86)],
        [(170, 0), (210, 38), (210, 73), (148, 73), (148, 60), (135, 48)],
        [(90, 0), (170, 0), (135, 48), (90, 48)],
    ]
    pieces = []
    for corners in upright:
        points = []
        for x, y in corners:
            # The higher a corner is, the farther it leans to the right.
            points.append(Point(74 + x + (240 - y) * 22 // 100, 106 + y))
        piece = Polygon(points)
        piece.setFill(fill)
        piece.setOutline(outline)
        pieces.append(piece.draw(win))
    return pieces


def read_words() -> list[str]:
    """Part 3: the words in words.txt, in capitals."""
    data = Path("words.txt").read_bytes() if Path("words.txt").is_file() else b""
    words = []
    for word in data.decode("utf-8", errors="replace").upper().split():
        # A word must fit the boxes, and have a circle for each of its letters.
        if len(word) <= 12 and all(letter in ALPHABET for letter in word):
            words.append(word)
        else:
            print(f"Skipped {word!r}: it must be 1-12 letters, A-Z", file=sys.stderr)
    if not words:
        print("words.txt is not in this folder, or has no usable word", file=sys.stderr)
        sys.exit(1)
    return words


def drop_piece(piece: Polygon) -> None:
    """Part 4: turns a piece red, and lets it fall out of the window."""
    piece.setFill("red")
    for _ in range(400):
        piece.move(0, 1)


def main() -> None:
    """Part 5: opens the control panel, and plays a game for each NEW until QUIT."""
    words = read_words()
    control = create_control_panel()
    draw_text(control.win, 150, 212, "Click NEW to start a game.", 12, "black")
    action = ""
    while action != "QUIT" and control.win.isOpen():
        action = check_controls(control)
        # NEW and QUIT can cut a game short, so the game says what ended it.
        while action == "NEW":
            action = play_game(control, words)
    control.win.close()


def check_controls(control: ControlPanel) -> str:
    """Part 5: the control that was clicked, or "" for none."""
    # The pause keeps the loops that call this from using the whole processor.
    sleep(0.01)
    if control.win.isOpen() and (click := control.win.checkMouse()):
        if is_inside(control.new, click):
            return "NEW"
        elif is_inside(control.quit, click):
            return "QUIT"
    return ""


def is_inside(control: Rectangle, click: Point) -> bool:
    """Part 5: whether a click is on a control."""
    p1, p2 = control.getP1(), control.getP2()
    x, y = click.getX(), click.getY()
    return p1.getX() <= x <= p2.getX() and p1.getY() <= y <= p2.getY()


def play_game(control: ControlPanel, words: list[str]) -> str:
    """Part 6: plays round after round, and returns the last control, or ""."""
    action, score = "NEXT", 0
    while action == "NEXT":
        panel, word = create_game_panel(words, score)
        action = play_round(control, panel, word)
        score = panel.score
        panel.win.close()
    return action


def play_round(control: ControlPanel, panel: GamePanel, word: str) -> str:
    """Part 6: checks both windows for clicks, and returns "NEXT" after a win."""
    action = ""
    while action == "" and control.win.isOpen() and panel.win.isOpen():
        if click := panel.win.checkMouse():
            # A click on a message ends the round. Any other may be a guess.
            if is_won(panel, word):
                return "NEXT"
            elif not panel.pieces:
                return ""
            elif piece := guess(panel, word, click):
                drop_piece(piece)
            if is_won(panel, word):
                win_round(panel)
            elif not panel.pieces:
                lose_round(panel, word)
        action = check_controls(control)
    return action


def guess(panel: GamePanel, word: str, click: Point) -> Polygon | None:
    """Part 6: guesses the letter under a click, and returns any piece that is lost."""
    for place, letter in enumerate(ALPHABET):
        # A letter can be guessed only once.
        if is_in_circle(panel.circles[place], click) and letter not in panel.guessed:
            panel.guessed += letter
            panel.circles[place].setFill("gold")
            panel.letters[place].setTextColor("black")
            # A right guess shows the letter. A wrong one costs a point and a piece.
            for spot, secret in enumerate(word):
                if secret == letter:
                    panel.blanks[spot].setText(letter)
            if letter not in word:
                panel.score -= 1
                panel.score_text.setText(f"SCORE: {panel.score}")
                return panel.pieces.pop()
    return None


def is_in_circle(circle: Circle, click: Point) -> bool:
    """Part 6: whether a click is inside a circle."""
    center = circle.getCenter()
    return (
        hypot(click.getX() - center.getX(), click.getY() - center.getY())
        <= circle.getRadius()
    )


def is_won(panel: GamePanel, word: str) -> bool:
    """Part 7: whether every letter of the word has been guessed."""
    return all(letter in panel.guessed for letter in word)


def win_round(panel: GamePanel) -> None:
    """Part 7: announces a won round."""
    show_message(panel, "You win this round!\nClick for the next.", "dark green")


def show_message(panel: GamePanel, words: str, color: str) -> None:
    """Part 7: shows a message on a white plate."""
    draw_box(panel.win, 20, 358, 360, 56, "white")
    draw_text(panel.win, 200, 386, words, 12, color)
    # A click from before the message was not meant for it.
    panel.win.checkMouse()


def lose_round(panel: GamePanel, word: str) -> None:
    """Part 8: announces the end of the game, in bold red."""
    show_message(panel, f"GAME OVER: it was {word}\nClick to close.", "red")


if __name__ == "__main__":
    main()
