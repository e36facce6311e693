"""What term projects animate, in graphics.py and in pygame: animations.py tk|pygame NAME.

Each prints its frames a second in an 800x600 window. animations.rs does the same work.
"""
import math
import os
import sys
import time

W, H = 800, 600


def spot(i):
    return 40 + i * 37 % 720, 40 + i * 91 % 523


def sway(frame):
    return -1 if frame // 10 % 2 else 1


def star(i, frame):
    x, y = spot(i)
    turn = frame * 0.031 + i
    return [(x + (30, 14)[k % 2] * math.cos(turn + k * math.pi / 5),
             y + (30, 14)[k % 2] * math.sin(turn + k * math.pi / 5)) for k in range(10)]


def radius(i, frame):
    return 5 + (i * 7 + frame) % 60


def wave(frame):
    return [(2 * k, 300 + 200 * math.sin(k * 0.05 + frame * 0.1)) for k in range(401)]


def alive(i, frame):
    return (i * 7 + i // 100 * 3 + frame) % 5 == 0


def rate(draw_frame, show):
    draw_frame(0), show()
    start, frames = time.perf_counter(), 0
    while time.perf_counter() - start < 1:
        frames += 1
        draw_frame(frames), show()
    print(frames / (time.perf_counter() - start))


def tk(name):
    from graphics import Circle, GraphWin, Image, Line, Point, Polygon, Rectangle, Text, update
    win = GraphWin("field", W, H, autoflush=False)
    win.master.geometry("+0+0")
    drawn = []

    def filled(shape, colour):
        shape.setFill(colour)
        return shape.draw(win)

    def afresh(make):
        def frame(n):
            while drawn:
                drawn.pop().undraw()
            drawn.extend(make(n))
        return frame

    def moved(shapes):
        return lambda n: [shape.move(sway(n), 0) for shape in shapes]

    if name == "circles":
        frame = moved([filled(Circle(Point(*spot(i)), 10), "blue") for i in range(1000)])
    elif name == "sprites":
        frame = moved([Image(Point(*spot(i)), "sprite.png").draw(win) for i in range(300)])
    elif name == "scroll":
        frame = moved([Image(Point(W / 2, H / 2), "backdrop.png").draw(win)])
    elif name == "stars":
        frame = afresh(lambda n: [filled(Polygon([Point(*p) for p in star(i, n)]), "gold")
                                  for i in range(100)])
    elif name == "ripples":
        frame = afresh(lambda n: [filled(Circle(Point(*spot(i)), radius(i, n)), "blue")
                                  for i in range(100)])
    elif name == "wave":
        frame = afresh(lambda n: [Line(Point(*a), Point(*b)).draw(win)
                                  for points in [wave(n)] for a, b in zip(points, points[1:])])
    elif name == "labels":
        texts = [Text(Point(*spot(i)), "").draw(win) for i in range(200)]
        frame = lambda n: [text.setText(f"Score: {n + i}") for i, text in enumerate(texts)]
    elif name == "cells":
        cells = [Rectangle(Point(i % 100 * 8, i // 100 * 6), Point(i % 100 * 8 + 8, i // 100 * 6 + 6))
                 .draw(win) for i in range(10000)]
        frame = lambda n: [cell.setFill("black" if alive(i, n) else "white")
                           for i, cell in enumerate(cells)]
    rate(frame, update)


def pygame(name):
    os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_FRAMEBUFFER_ACCELERATION="0",
                      SDL_VIDEO_WINDOW_POS="0,0")
    import pygame as pg
    pg.display.init(), pg.font.init()
    screen, font = pg.display.set_mode((W, H)), pg.font.Font(None, 22)
    sprite = pg.image.load("sprite.png").convert_alpha()
    backdrop = pg.image.load("backdrop.png").convert()
    tile = pg.image.load("tile.png").convert()
    black, white, blue, gold = map(pg.Color, ["black", "white", "blue", "gold"])
    spots = [spot(i) for i in range(5000)]

    glass = pg.Surface((61, 61), pg.SRCALPHA)
    pg.draw.circle(glass, (0, 0, 255, 128), (30, 30), 30)
    pg.draw.circle(glass, (0, 0, 0, 128), (30, 30), 30, 1)

    credits = [font.render(f"Line {i} of the credits, which thank everyone who helped to make this game",
                           True, black) for i in range(30)]

    def disc(centre, size):
        pg.draw.circle(screen, blue, centre, size), pg.draw.circle(screen, black, centre, size, 1)

    def frame(n):
        screen.fill((217, 217, 217))
        shift = abs(n % 20 - 10)
        if name == "circles":
            for x, y in spots[:1000]:
                disc((x + shift, y), 10)
        elif name == "sprites":
            for x, y in spots[:300]:
                screen.blit(sprite, (x + shift - 24, y - 24))
        elif name == "scroll":
            screen.blit(backdrop, (shift - 100, 0))
        elif name == "stars":
            for points in (star(i, n) for i in range(100)):
                pg.draw.polygon(screen, gold, points), pg.draw.aalines(screen, black, True, points)
        elif name == "ripples":
            for i in range(100):
                disc(spots[i], radius(i, n))
        elif name == "wave":
            pg.draw.aalines(screen, black, False, wave(n))
        elif name == "spinning":
            for centre in spots[:100]:
                turned = pg.transform.rotozoom(sprite, 7 * n, 1)
                screen.blit(turned, turned.get_rect(center=centre))
        elif name == "translucent":
            for x, y in spots[:200]:
                screen.blit(glass, (x + shift - 30, y - 30))
        elif name == "specks":
            for x, y in spots:
                screen.fill(black, (x + shift, y, 2, 2))
        elif name == "zoom":
            for i in range(50):
                resized = pg.transform.smoothscale(sprite, [30 + (n + i) % 60] * 2)
                screen.blit(resized, resized.get_rect(center=spots[i]))
        elif name == "sparks":
            for i in range(1000):
                disc(spot(i + 7 * n), 2 + i % 3)
        elif name == "embers":
            for i in range(2000):
                pg.draw.circle(screen, (255, (i + n) % 256, 0), spot(i + 7 * n), 1 + (i + n) % 40 / 10)
        elif name == "beams":
            for i in range(100):
                pg.draw.line(screen, blue, spot(i + 3 * n), spot(7 * i + n * n), 3 + i % 12)
        elif name == "tiles":
            for i in range(27 * 20):
                screen.blit(tile, (i % 27 * 32 + shift - 16, i // 27 * 32 - 16))
        elif name == "credits":
            for i, line in enumerate(credits):
                screen.blit(line, line.get_rect(center=(400 + shift, 10 + 20 * i)))
        elif name == "labels":
            for i in range(200):
                screen.blit(font.render(f"Score: {n + i}", True, black), spots[i])
        elif name == "cells":
            for i in range(10000):
                box = i % 100 * 8, i // 100 * 6, 9, 7
                screen.fill(black if alive(i, n) else white, box), pg.draw.rect(screen, black, box, 1)

    rate(frame, lambda: (pg.display.flip(), pg.event.pump()))


if __name__ == "__main__":
    {"tk": tk, "pygame": pygame}[sys.argv[1]](sys.argv[2])
