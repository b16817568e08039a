//! What any mode can add to a scene: moves, marks and arrows.

use super::{Arrow, ArrowKind, Mark, Scene};
use crate::{
    engine::{Turn, review::Finding},
    game::{Event, NodeId, Standing, Tree},
    play::{
        protocol::{Helps, Remark},
        session::MoveInput,
    },
    rules::{Illegal, SquareSet},
};

pub fn add_finding(scene: &mut Scene, finding: &Finding, shows_better: bool) {
    if !(shows_better && finding.differs_by_huff()) {
        add_turn(scene, &finding.played, ArrowKind::Mistaken);
    }
    if shows_better {
        add_turn(scene, &finding.better, ArrowKind::Advised);
    }
}

pub fn add_last_move(scene: &mut Scene, tree: &Tree, id: NodeId) {
    if let Some((_, last)) = tree.last_move(id) {
        let route: SquareSet = last.route.iter().copied().collect();
        scene.mark(route, Mark::LastMove);
    }
}

pub fn add_turn(scene: &mut Scene, turn: &Turn, kind: ArrowKind) {
    let huff = turn.huff.filter(|_| kind != ArrowKind::Mistaken);
    scene.mark(huff, Mark::Huffable);
    if let Some(mv) = &turn.mv {
        scene.arrows.push(Arrow {
            kind,
            route: mv.route.clone(),
        });
    }
}

pub fn add_missed_capture(scene: &mut Scene, tree: &Tree, id: NodeId) {
    if let Some(Event::Huff(square)) = tree[id].event()
        && let Some(missed) = tree.missed_capture(id)
    {
        let piece = tree.before(id).position().piece_at(*square);
        scene.ghost = piece.map(|piece| (missed.effect.from, piece));
        scene.arrows.push(Arrow {
            kind: ArrowKind::Missed,
            route: missed.route,
        });
    }
}

pub fn add_input(
    scene: &mut Scene,
    input: &MoveInput,
    standing: &Standing,
    remark: Remark,
    helps: Helps,
) {
    if *input == MoveInput::Huffing {
        if helps.mark_huffable {
            scene.mark(standing.huffable(), Mark::Huffable);
        }
        return;
    }

    let Some(partial) = input.partial(standing) else {
        return;
    };
    let route = input.route();
    for (square, piece) in &mut scene.pieces {
        if *square == route[0] {
            (*square, piece.king) = (partial.at, partial.king);
        }
    }
    scene.held = Some(partial.at);
    scene.jumped = partial.taken;
    let left_behind = route.iter().copied().filter(|&square| square != partial.at);
    scene.mark(left_behind, Mark::Trail);

    let mut obliged = SquareSet::EMPTY;
    if !input.is_mid_move() && broke_the_duty(remark) || remark == Remark::CaptureMissed {
        let captures = scene
            .set
            .routes(standing.position(), standing.rules.whole_duty());
        let standing_on = |from| if from == route[0] { partial.at } else { from };
        obliged = captures
            .iter()
            .map(|mv| standing_on(mv.effect.from))
            .collect();
    }
    let targets = input.targets(standing);
    if !input.is_mid_move() && targets.is_empty() {
        scene.mark([partial.at], Mark::Blocked);
    } else if !obliged.contains(partial.at) {
        scene.mark([partial.at], Mark::Movable);
    }
    if helps.show_targets {
        scene.mark(targets, Mark::Target);
    }
    scene.mark(obliged, Mark::MustCapture);
}

fn broke_the_duty(remark: Remark) -> bool {
    use Illegal::{KingTakesFirst, MustCapture, TakesFewer, TakesFewerKings, TakesKingLater};
    matches!(
        remark,
        Remark::Refused(
            MustCapture | TakesFewer { .. } | KingTakesFirst | TakesFewerKings | TakesKingLater
        )
    )
}
