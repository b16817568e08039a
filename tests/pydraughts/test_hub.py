"""pydraughts as the interface of `dama-cli hub`."""

import os
import random

import draughts
import pytest
from draughts.engine import HubEngine, Limit

VARIANTS = {"standard": "normal", "antidraughts": "losing", "breakthrough": "bt"}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_engine_plays_a_whole_game_and_beats_random_moves(variant, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    engine = HubEngine([os.environ["DAMA_CLI"], "hub"])
    try:
        assert engine.variants == set(VARIANTS.values())
        engine.configure({"variant": VARIANTS[variant]})
        engine.init()
        engine.ping()
        board, chance = draughts.Board(variant), random.Random(1)
        limits = [Limit(depth=5), Limit(nodes=20_000), Limit(movetime=0.05), Limit(time=2, inc=0.01)]
        while not board.is_over():
            moves = board.legal_moves()
            if board.turn == draughts.WHITE:
                played = engine.play(board, limits[len(board.move_stack) // 2 % len(limits)], ponder=False)
                assert played.move.hub_move in [move.hub_move for move in moves]
                assert {"depth", "score", "pv"} <= played.info.keys()
                board.push(played.move)
            else:
                board.push(chance.choice(moves))
        assert board.winner() == draughts.WHITE
        assert not caplog.records, "the engine said something unexpected"
    finally:
        engine.kill_process()
