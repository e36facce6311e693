"""Runs a program with given random numbers: with_numbers.py PROGRAM NUMBER..."""

import random
import runpy
import sys

numbers = map(float, sys.argv[2:])
random.random = lambda: next(numbers)
runpy.run_path(sys.argv[1], run_name="__main__")
