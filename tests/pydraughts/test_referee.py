"""Seeded random games, in which both referees must allow the same moves and give the same result."""

import json
import os
import random
import subprocess

import draughts
import pytest

RESULTS = {None: "ongoing", draughts.WHITE: "white", draughts.BLACK: "black", 0: "draw"}


def state(rules, actions):
    command = [os.environ["DAMA_CLI"], "play", "--json", "--rules", rules, *actions]
    return json.loads(subprocess.check_output(command))


def route(move):
    return ("x" if move.captures else "-").join(map(str, move.steps_move))


def effect(move):
    return move.steps_move[0], move.steps_move[-1], sorted(move.captures)


@pytest.mark.parametrize("rules", ["antidraughts", "breakthrough"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("DAMA_GAMES", 20))))
def test_a_random_game(rules, seed):
    board, actions, chance = draughts.Board(rules), [], random.Random(seed)
    while True:
        ours = state(rules, actions)
        # pydraughts ends a game where Dáma offers a claim.
        assert ("draw" if ours["draw_claim"] else ours["result"]) == RESULTS[board.winner()], actions
        if board.is_over():
            return
        theirs = {route(move): move for move in board.legal_moves()}
        # Routes with the same effect are one move in Dáma.
        distinct = sorted({repr(effect(move)) for move in theirs.values()})
        assert sorted(repr(effect(theirs[move])) for move in ours["moves"]) == distinct, actions
        actions.append(chance.choice(sorted(theirs)))
        board.push(theirs[actions[-1]])
