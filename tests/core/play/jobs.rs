//! Job slots, on jobs of the test's own.

use dama::{
    play::{Crash, Delivery, Job, JobKind, JobSlot, Jobs, StreamingJob},
    progress::Progress,
};

use super::test_app::run_briefly;

struct Double(u32);

impl Job for Double {
    type Answer = u32;
    const KIND: JobKind = JobKind::Saving;
    fn run(self, _: &Progress) -> u32 {
        2 * self.0
    }
}

#[test]
fn quitting_waits_for_a_job_that_stores_something() {
    let (mut slot, mut jobs) = (JobSlot::default(), Jobs::default());
    slot.start(Double(2), &mut jobs);
    jobs.cancel_for_quitting();
    assert!(!jobs.is_idle());
    jobs.take_started().remove(0).run(Delivery::deliver);
    assert_eq!(jobs.unread(), Some(JobKind::Saving));
    assert_eq!((slot.take_answer(), jobs.is_idle()), (Some(Ok(4)), true));
    assert_eq!(jobs.unread(), None);
}

/// Counts up to a number, and panics at 3.
struct Count(u32);

impl StreamingJob for Count {
    type Answer = u32;
    const KIND: JobKind = JobKind::Indexing;

    fn stream(self, _: &Progress, send: &dyn Fn(u32)) -> u32 {
        for number in 1..self.0 {
            assert!(number < 3, "too many: {number}");
            send(number);
        }
        self.0
    }
}

fn started(job: Count) -> (JobSlot<u32>, Jobs, Vec<Delivery>) {
    let (mut slot, mut jobs) = (JobSlot::default(), Jobs::default());
    slot.start(job, &mut jobs);
    let answers = run_briefly(jobs.take_started().remove(0));
    (slot, jobs, answers)
}

#[test]
fn a_stream_arrives_in_order_and_runs_until_its_last_answer() {
    let (mut slot, jobs, answers) = started(Count(3));
    assert_eq!(slot.take_answer(), None);
    let deliver = |answer: Delivery| {
        answer.deliver();
        (slot.take_answer(), slot.is_running())
    };
    let seen: Vec<_> = answers.into_iter().map(deliver).collect();
    assert_eq!(
        seen,
        [
            (Some(Ok(1)), true),
            (Some(Ok(2)), true),
            (Some(Ok(3)), false)
        ]
    );
    assert!(jobs.is_idle());
}

#[test]
fn a_panic_is_the_last_answer() {
    let (mut slot, jobs, mut answers) = started(Count(9));
    answers.pop().unwrap().deliver();
    let crash = Crash {
        kind: JobKind::Indexing,
        message: "too many: 3".into(),
    };
    assert_eq!(
        (slot.take_answer(), jobs.is_idle()),
        (Some(Err(crash)), true)
    );
}

#[test]
fn the_answers_of_a_cancelled_or_replaced_job_are_never_seen() {
    let stops: [fn(&mut JobSlot<u32>, &mut Jobs); 4] = [
        |slot, _| slot.cancel(),
        |slot, jobs| slot.start(Count(1), jobs),
        |_, jobs| jobs.cancel_shown(),
        |_, jobs| jobs.cancel_for_quitting(),
    ];
    for stop in stops {
        let (mut slot, mut jobs, answers) = started(Count(2));
        stop(&mut slot, &mut jobs);
        answers.into_iter().for_each(Delivery::deliver);
        assert_eq!(slot.take_answer(), None);
    }
}
