//! The lessons that teach the rules.

use super::lesson::{Lesson, LessonStep, STEP, words};

pub const MOVING: Lesson = Lesson {
    id: "moving",
    title: words("Moving a man"),
    steps: &[
        LessonStep {
            fen: "W:Wc3:Bh8",
            task: words("Choose your man, then the green square, then Finish Move."),
            marked: "d4",
            right: "c3-d4",
            reply: "h8-g7",
            otherwise: words("That is a fine step, but go to the green square."),
            ..STEP
        },
        LessonStep {
            task: words("A man steps forward on dark squares: go to the green one."),
            marked: "c5",
            right: "d4-c5",
            praise: words("Every move ends with Finish Move."),
            otherwise: words("That is a fine step, but go to the green square."),
            ..STEP
        },
        LessonStep {
            fen: "W:Wa3,e1,g3:Bd8,h8",
            task: words("Find the man that can step to the green square, and move it."),
            marked: "f4",
            right: "g3-f4",
            praise: words("That is how men move. They never go back."),
            otherwise: words("That is a fine step, but go to the green square."),
            ..STEP
        },
    ],
    topic: None,
};

pub const CAPTURING: Lesson = Lesson {
    id: "capturing",
    title: words("Jumping"),
    steps: &[
        LessonStep {
            fen: "W:Wc3:Bd4,h8",
            task: words("Jump over the black man to the empty square behind it."),
            marked: "e5",
            right: "c3xe5",
            praise: words("You took it! A man that is jumped leaves the board."),
            ..STEP
        },
        LessonStep {
            fen: "W:Wa1,e3:Bc5,d4,f4",
            task: words("Jump the man that has an empty square behind it."),
            right: "e3xg5",
            praise: words("Right! The other man had a friend behind it."),
            ..STEP
        },
        LessonStep {
            fen: "W:Wd4:Bb8,c3,e5",
            task: words("Take a black man, but jump only forward."),
            right: "d4xf6",
            praise: words("Yes! A man never jumps back."),
            ..STEP
        },
    ],
    topic: None,
};

pub const CHAINS: Lesson = Lesson {
    id: "chains",
    title: words("Jumping again and again"),
    steps: &[
        LessonStep {
            fen: "W:Wc1:Bb8,d2,f4",
            task: words("Jump, jump again, and only then finish the move."),
            marked: "e3 g5",
            right: "c1xe3xg5",
            praise: words("Two men in one move!"),
            ..STEP
        },
        LessonStep {
            fen: "W:Wc1:Bd2,d4,d6,h8",
            task: words("Turn left and right, and take three men."),
            right: "c1xe3xc5xe7",
            praise: words("Three at once! Always look for the next jump."),
            ..STEP
        },
        LessonStep {
            fen: "W:We1:Bd2,f2,f4,h8",
            task: words("Find the way that takes two men."),
            right: "e1xg3xe5",
            praise: words("Well done! Look at every way before you jump."),
            otherwise: words("That takes only one man. The other way is better."),
            ..STEP
        },
    ],
    topic: None,
};

pub const CROWNING: Lesson = Lesson {
    id: "crowning",
    title: words("Getting a king"),
    steps: &[
        LessonStep {
            fen: "W:Wc7,g3:Bh6",
            task: words("Move a man to the far row."),
            marked: "b8 d8",
            right: "c7-b8 c7-d8",
            praise: words("Your man is now a king! A king has a cross on it."),
            otherwise: words("That man is still far away. Move the other one."),
            ..STEP
        },
        LessonStep {
            fen: "W:Wb6,g1:Bc7,h6",
            task: words("Jump to the far row, and get a king."),
            right: "b6xd8",
            praise: words("You took a man and got a king!"),
            ..STEP
        },
        LessonStep {
            fen: "W:Wb6,g1:Bc7,e7,h6",
            task: words("Jump to the far row, and stop there."),
            right: "b6xd8",
            praise: words("Right! A new king must wait for your next move."),
            ..STEP
        },
    ],
    topic: None,
};

pub const KING: Lesson = Lesson {
    id: "king",
    title: words("The flying king"),
    steps: &[
        LessonStep {
            fen: "W:WKa1:Bb8",
            task: words("A king flies as far as it likes: fly to the green square."),
            marked: "f6",
            right: "a1-f6",
            reply: "b8-a7",
            otherwise: words("A king may stop there too, but fly to the green square."),
            ..STEP
        },
        LessonStep {
            task: words("A king can also go back: fly to the green square."),
            marked: "h4",
            right: "f6-h4",
            praise: words("A king flies forward and back."),
            otherwise: words("A king may stop there too, but fly to the green square."),
            ..STEP
        },
        LessonStep {
            fen: "W:WKa1:Bb8,e5",
            task: words("Fly over the black man, and land anywhere behind it."),
            right: "a1xf6 a1xg7 a1xh8",
            praise: words("A king takes a man from far away."),
            ..STEP
        },
        LessonStep {
            fen: "W:WKa1:Bb8,c3,g5",
            task: words("Take two men with your king."),
            marked: "f6",
            right: "a1xf6xh4",
            praise: words("Well done! A king can jump again too."),
            ..STEP
        },
    ],
    topic: None,
};

pub const HUFFING: Lesson = Lesson {
    id: "huffing",
    title: words("Huffing"),
    steps: &[
        LessonStep {
            fen: "B:Wc3,g1:Bd4,h8",
            before: "h8-g7",
            task: words("Black forgot to jump: press Huff, then the man that could jump."),
            right: "huff:d4",
            otherwise: words("Huff before you move. Press the red X first."),
            ..STEP
        },
        LessonStep {
            task: words("A huff is not a move, so now step to the green square."),
            marked: "d4",
            right: "c3-d4",
            praise: words("First you huff, and then you move."),
            otherwise: words("That is a fine step, but go to the green square."),
            ..STEP
        },
        LessonStep {
            fen: "B:We3,g1:Bb8,d4,h8",
            before: "d4-c3",
            task: words("A black man walked away from a jump: huff it."),
            right: "huff:c3",
            praise: words("Right! Walking away does not save it."),
            otherwise: words("Huff before you move. Press the red X first."),
            ..STEP
        },
    ],
    topic: None,
};

pub const NOT_HUFFED: Lesson = Lesson {
    id: "not-huffed",
    title: words("Not being huffed"),
    steps: &[
        LessonStep {
            fen: "B:Wc3,g1:Be5,h8",
            before: "e5-d4",
            task: words("Jump now, or Black will huff your man."),
            right: "c3xe5",
            praise: words("You jumped, so Black has nothing to huff."),
            ..STEP
        },
        LessonStep {
            fen: "W:Wa3,c1,e1,g3:Bb6,d8,f4,h8",
            task: words("Look at all your men, and find the one that can jump."),
            right: "g3xe5",
            praise: words("Good eyes! Look for jumps before every move."),
            ..STEP
        },
        LessonStep {
            fen: "W:Wa1,c1,Kh2:Bd6,f8,h8",
            task: words("Find the jump, and do not forget your king."),
            right: "h2xc7 h2xb8",
            praise: words("Yes! A king can be huffed too."),
            ..STEP
        },
    ],
    topic: None,
};

pub const STOPPING_SHORT: Lesson = Lesson {
    id: "stopping-short",
    title: words("Stopping too soon"),
    steps: &[
        LessonStep {
            fen: "B:Wa1,c5,e3:Bb6,h8",
            before: "b6xd4",
            task: words("Black stopped, but could jump again: huff that man."),
            right: "huff:d4",
            praise: words("Right! A man that stops too soon can be huffed."),
            otherwise: words("Huff before you move. Press the red X first."),
            ..STEP
        },
        LessonStep {
            fen: "W:Wa1,g1:Bd4,f2,h8",
            task: words("Now you: jump to the very end."),
            right: "g1xe3xc5",
            praise: words("You did not stop, so your man is safe from a huff."),
            ..STEP
        },
        LessonStep {
            fen: "W:WKc1,g1:Be3,e5,h8",
            task: words("Land your king where it can jump again, and take two men."),
            right: "c1xf4xd6 c1xf4xc7 c1xf4xb8",
            praise: words("A king must choose where it lands."),
            ..STEP
        },
    ],
    topic: None,
};

pub const BLOCKED: Lesson = Lesson {
    id: "blocked",
    title: words("No move left"),
    steps: &[
        LessonStep {
            fen: "W:Wa1,c1:Ba3",
            task: words("Step in front of the black man, so that it cannot move or jump."),
            right: "a1-b2",
            praise: words("Black cannot move, so nobody wins. It is a draw."),
            slips: &[(
                "c1-b2",
                words("Black jumps over that man. Use the other one."),
            )],
            otherwise: words("Black can still move. Stand in its way."),
            ..STEP
        },
        LessonStep {
            fen: "W:Wa1,c1:Ba3",
            task: words("Now try to win: let the black man move."),
            right: "c1-d2",
            reply: "a3-b2",
            slips: &[(
                "c1-b2",
                words("Black jumps over that man. Step the other way."),
            )],
            otherwise: words("Now Black cannot move, and that is only a draw."),
            ..STEP
        },
        LessonStep {
            task: words("Take the last black man."),
            right: "a1xc3",
            praise: words("You won! To win, take all the other side’s pieces."),
            ..STEP
        },
    ],
    topic: None,
};

pub const KINGS: Lesson = Lesson {
    id: "kings",
    title: words("Only kings are left"),
    steps: &[
        LessonStep {
            fen: "W:WKc1:BKb8",
            task: words("Both kings have room to get away, so press Draw."),
            right: "draw",
            praise: words("Black agrees. One king catches another only when it stands badly."),
            slips: &[(
                "c1-f4",
                words("Your king stands badly there: Black jumps it. Press Draw."),
            )],
            otherwise: words("The kings could fly like this for ever. Press Draw."),
            ..STEP
        },
        LessonStep {
            fen: "W:WKg1,Ka7,Kh8:BKb8",
            task: words("Three kings can set a trap: fly to the green square."),
            marked: "h2",
            right: "g1-h2",
            reply: "b8-c7",
            slips: &[("draw", words("No draw yet! Three kings can win."))],
            otherwise: words("That does not trap it yet. Fly to the green square."),
            ..STEP
        },
        LessonStep {
            task: words("Take the black king."),
            right: "h2xb8",
            praise: words("You won! With three kings against one, play on."),
            otherwise: words("No draw yet! Three kings can win."),
            ..STEP
        },
    ],
    topic: None,
};
