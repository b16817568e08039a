//! The lessons that go beyond the rules. The tests prove what each of them claims.

use super::{
    lesson::{Lesson, LessonStep, STEP, words},
    topic::Topic,
};

pub const TWO_FOR_ONE: Lesson = Lesson {
    id: "two-for-one",
    title: words("Two for one"),
    steps: &[
        LessonStep {
            fen: "W:Wg1,d2,f2:Bd4,h4,f8",
            task: words("Give one man away to win two: step to the green square."),
            marked: "g3",
            right: "f2-g3",
            reply: "h4xf2",
            otherwise: words("That is not two for one. Step to the green square."),
            ..STEP
        },
        LessonStep {
            task: words("Black took one man, so now take two."),
            right: "g1xe3xc5",
            praise: words("Two for one! And if Black does not jump, you huff."),
            ..STEP
        },
        LessonStep {
            fen: "W:Wf2,e3,f4:Bb6,f6,h6",
            task: words("Find the step that gives one man and wins two."),
            right: "f4-e5",
            reply: "f6xd4",
            otherwise: words("That is not two for one. Look where the black man will land."),
            ..STEP
        },
        LessonStep {
            task: words("Black took one man, so now take two."),
            right: "e3xc5xa7",
            praise: words("Well done! A gift can be a trap."),
            ..STEP
        },
    ],
    topic: Some(Topic::TwoForOne),
};

pub const BREAKTHROUGH: Lesson = Lesson {
    id: "breakthrough",
    title: words("The breakthrough"),
    steps: &[
        LessonStep {
            fen: "W:Wf6,h6:Bf8,h8",
            task: words("Give a man away to pull a guard off the far row."),
            marked: "g7",
            right: "h6-g7",
            reply: "f8xh6",
            slips: &[(
                "f6-e7 f6-g7",
                words("Black jumps, and the way is still shut. Give the other man."),
            )],
            ..STEP
        },
        LessonStep {
            task: words("One guard is gone: step where Black cannot jump you."),
            right: "f6-e7",
            praise: words("You broke through! Your next move makes a king."),
            slips: &[(
                "f6-g7",
                words("Black jumps over that man. Try another move."),
            )],
            ..STEP
        },
        LessonStep {
            fen: "W:Wh2,a5,d6:Ba7,d8,h8",
            task: words("Find the gift that opens the way to a king."),
            right: "d6-c7",
            reply: "d8xb6",
            slips: &[(
                "a5-b6 d6-e7",
                words("Black jumps over that man. Try another move."),
            )],
            otherwise: words("That man is still far away. Open the way with a front man."),
            ..STEP
        },
        LessonStep {
            task: words("Now jump through the gap."),
            right: "a5xc7",
            praise: words("Nothing can stop that man from becoming a king."),
            ..STEP
        },
    ],
    topic: Some(Topic::Breakthrough),
};

pub const BACK_ROW: Lesson = Lesson {
    id: "back-row",
    title: words("Guarding the back row"),
    steps: &[
        LessonStep {
            fen: "W:Wc1,h2:Bc3,b8",
            task: words("Black wants a king: leave your green guard home, and move the other man."),
            marked: "c1",
            right: "h2-g3",
            reply: "c3-d2",
            slips: &[(
                "c1-b2 c1-d2",
                words("Black jumps over your guard and gets a king."),
            )],
            ..STEP
        },
        LessonStep {
            task: words("The black man came too close: take it with your guard."),
            right: "c1xe3",
            praise: words("Your guard stopped it one step from becoming a king!"),
            ..STEP
        },
        LessonStep {
            fen: "W:Wa1,e1:Be3,h8",
            task: words("One man must stay on guard: move the other one."),
            right: "a1-b2",
            praise: words("Right! If that black man comes closer, your guard takes it."),
            slips: &[(
                "e1-d2 e1-f2",
                words("Black jumps over your guard and gets a king."),
            )],
            ..STEP
        },
    ],
    topic: Some(Topic::BackRow),
};

pub const OPPOSITION: Lesson = Lesson {
    id: "opposition",
    title: words("The opposition"),
    steps: &[
        LessonStep {
            fen: "W:Wd2:Be5",
            task: words("Stand face to face with the black man, on the green square."),
            marked: "e3",
            right: "d2-e3",
            reply: "e5-f4",
            otherwise: words("Now the black man can get past. Stand straight across from it."),
            ..STEP
        },
        LessonStep {
            task: words("Black had no safe step, so take the man."),
            right: "e3xg5",
            praise: words("Face to face, and Black must move: that is the opposition."),
            ..STEP
        },
        LessonStep {
            fen: "W:We1:Bd6",
            task: words("It works from far away too: stand straight across from the black man."),
            right: "e1-d2",
            reply: "d6-c5",
            otherwise: words("Now the black man can get past. Stand straight across from it."),
            ..STEP
        },
        LessonStep {
            task: words("Black stepped aside, so stand across from it again."),
            right: "d2-c3",
            reply: "c5-b4",
            otherwise: words("Now the black man can get past. Stand straight across from it."),
            ..STEP
        },
        LessonStep {
            task: words("Black had no safe step, so take the man."),
            right: "c3xa5",
            praise: words("You won! You kept the opposition to the end."),
            ..STEP
        },
    ],
    topic: Some(Topic::Opposition),
};

pub const LONG_DIAGONAL: Lesson = Lesson {
    id: "long-diagonal",
    title: words("The long diagonal"),
    steps: &[
        LessonStep {
            fen: "W:WKh4:Ba3",
            task: words("The green line is the long diagonal: put your king on it."),
            marked: "a1 b2 c3 d4 e5 f6 g7 h8",
            right: "h4-f6",
            reply: "a3-b2",
            otherwise: words("Now the black man can get a king. Fly to the green line."),
            ..STEP
        },
        LessonStep {
            task: words("The black man had to step on your line: take it."),
            right: "f6xa1",
            praise: words("Your king watches the long diagonal from far away."),
            ..STEP
        },
        LessonStep {
            fen: "W:WKd8:BKg3,Kh6,Kf8",
            task: words("Three kings are after you: escape to the long diagonal."),
            right: "d8-f6",
            praise: words("Safe! From here, a careful king holds a draw against these three."),
            slips: &[(
                "draw",
                words("Black still hopes to win. Get your king to safety first."),
            )],
            otherwise: words("There they can catch you. Find the line from corner to corner."),
            ..STEP
        },
    ],
    topic: Some(Topic::LongDiagonal),
};

pub const TRAPPING_A_KING: Lesson = Lesson {
    id: "trapping-a-king",
    title: words("Trapping a king"),
    steps: &[
        LessonStep {
            fen: "W:WKc3:BKh8",
            task: words("The black king stands badly in its corner: fly to the other corner."),
            marked: "a1",
            right: "c3-a1",
            reply: "h8-e5",
            slips: &[
                ("draw", words("No draw yet! This king can be caught.")),
                (
                    "c3-b2 c3-d4 c3-e5 c3-f6 c3-g7",
                    words("Black jumps your king there. In a corner it cannot be jumped."),
                ),
            ],
            otherwise: words("Now the black king gets out. Stay on the long diagonal."),
            ..STEP
        },
        LessonStep {
            task: words("Take the black king."),
            right: "a1xf6 a1xg7 a1xh8",
            praise: words("Caught! Its only way out was along your line."),
            otherwise: words("No draw yet! This king can be caught."),
            ..STEP
        },
        LessonStep {
            fen: "W:Wa1,e1,d2:BKa5",
            task: words("Men can trap a king too: offer it a man as bait."),
            right: "d2-c3",
            reply: "a5xd2",
            otherwise: words("That is no trap. Make the king land in front of your man."),
            ..STEP
        },
        LessonStep {
            task: words("Take the black king."),
            right: "e1xc3",
            praise: words("A man for a king! And if the king does not jump, you huff it."),
            ..STEP
        },
    ],
    topic: Some(Topic::TrapKing),
};
