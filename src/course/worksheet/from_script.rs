//! Making worksheet questions from a teacher's script: from its `practice` lines and those that `ask` or `quiz`
//! marks, or, if it has none of these, from every command that can be a question.

use std::cell::RefCell;

use itertools::{Itertools, chain};

use super::applications;
use super::error::refuse;
use super::question::SheetQuestion;
use super::worked::Worked;
use super::{WorksheetError, facts};
use crate::common::item::numbered;
use crate::common::limits::{PRACTICE_ITEMS, QUESTIONS};
use crate::common::random::Seed;
use crate::common::settings::Settings;
use crate::engine::timeline::Timeline;
use crate::engine::{Companion, Engine, Heap, Setup};
use crate::heap::Kind;
use crate::lesson::study;
use crate::lesson::study::{HeapProblem, LISTED_KEYS};
use crate::script::{
    Command, Context, ExamQuestion, Mutation, Query, Result, Script, ScriptError, Show, Source,
    Statement,
};

/// Makes at most `most` questions from the script. Its random choices are drawn from `seed`.
pub fn questions(
    source: &Source,
    start: Settings,
    seed: &Seed,
    most: Option<usize>,
) -> Result<Vec<SheetQuestion>, WorksheetError> {
    let random = RefCell::new(seed.random());
    let script =
        Script::parse(source.clone(), Context::new(start), || random.borrow_mut().next_u64())?;
    let is_marker = |line: &Statement<'_>| {
        matches!(line.command, Command::Show(Show::Ask | Show::Quiz(true) | Show::Practice(_)))
    };
    let has_markers = script.statements.iter().any(is_marker);
    let is_exercise =
        script.statements.iter().any(|line| matches!(line.command, Command::Judge(_)));
    let mut timeline = Timeline::of_script(script, start);
    let (mut questions, mut caption) = (Vec::new(), None);
    while Some(questions.len()) != most
        && let Some(line) = timeline.lines().get(timeline.place().line).cloned()
    {
        let place = format!("{}:{}", source.name, line.number);
        let asked = asked_of(&line.command, timeline.engine());
        timeline.forward();
        timeline.finish_line();
        if let Some(failure) = timeline.failure() {
            return refuse(format!("{place}: {}", failure.explain()));
        }
        let is_chosen =
            timeline.is_asked() || matches!(line.command, Command::Show(Show::Practice(_)));
        let is_move = matches!(line.command, Command::Mutate(Mutation::Move(..)));

        let is_wanted =
            (is_chosen && is_move) || (is_question(&line.command) && (is_chosen || !has_markers));
        let mut placed = |question: SheetQuestion, context: Option<String>| SheetQuestion {
            task: chain!(caption.take(), context, [question.task]).join(" "),
            place: place.clone(),
            ..question
        };
        if let (Command::Mutate(Mutation::Apply(_)), Some(Companion::Run(progress))) =
            (&line.command, timeline.engine().companion())
        {
            if is_wanted {
                let fits = progress.run.events.len() <= applications::MOST_EVENTS
                    && questions.len() < QUESTIONS;
                if !fits {
                    return refuse(format!("{place}: this is too long to work by hand on a sheet"));
                }
                let question = applications::question(&progress.run, timeline.heap().settings());
                questions.push(placed(question, None));
            }
            continue;
        }
        for (command, before) in asked.into_iter().filter(|_| is_wanted) {
            if before.as_ref().is_some_and(|heap| does_nothing(&command, heap))
                || Some(questions.len()) == most
            {
                continue;
            }
            let fits = timeline.largest_heap() <= PRACTICE_ITEMS && questions.len() < QUESTIONS;
            let Some(before) = before.filter(|_| fits) else {
                return refuse(format!(
                    "{place}: a sheet has at most {QUESTIONS} questions, on heaps of at most {PRACTICE_ITEMS} items"
                ));
            };
            let context =
                is_move.then(|| format!("This is {}, in `{}`.", before.title(), line.text.trim()));
            let question = study::require_heap(before.settings())
                .and_then(|()| question(command, afresh(before)))
                .or_else(|cause| refuse(format!("{place}: {cause}")))?;
            questions.push(placed(question, context));
        }
        // A caption is put before the next question's text, even if commands that set up the heap come between.
        if line.caption().is_some() || is_question(&line.command) {
            caption = line.caption().map(String::from);
        }
    }
    if questions.is_empty() && is_exercise {
        return refuse(format!(
            "{} is written in an exercise's own commands, which make no questions; write `insert` and `pop` in their place",
            source.name
        ));
    }
    if questions.is_empty() {
        return refuse(format!(
            "{} has no question in it; an insert, a pop or a practice line makes one",
            source.name
        ));
    }
    Ok(questions)
}

/// The commands to ask about for one line, each with a copy of its heap (`None` if too large for a sheet). A
/// question has one heap, so a `meld` gets the other heap's contents, and a `move` becomes a pop and an insert.
fn asked_of(command: &Command, engine: &Engine) -> Vec<(Command, Option<Heap>)> {
    let named = |name: &str| Some(&engine.heaps()[engine.position(name)?]);
    let small = |heap: &Heap| (heap.store.slots() <= PRACTICE_ITEMS).then(|| heap.clone());
    let of = |heap, mutation| (Command::Mutate(mutation), small(heap));
    match command {
        Command::Mutate(Mutation::Meld(literal)) => {
            let other = literal.name.as_deref().and_then(named).map(|other| other.literal().into());
            vec![of(engine.heap(), Mutation::Meld(other.unwrap_or_else(|| literal.clone())))]
        }
        Command::Mutate(Mutation::Move(from, to)) => {
            let halves = named(from).zip(named(to)).and_then(|(from, to)| {
                let insert = Mutation::Insert(vec![from.store.get(from.store.best()?)?.clone()]);
                Some(vec![of(from, Mutation::POP), of(to, insert)])
            });
            halves.unwrap_or_default()
        }
        _ => vec![(command.clone(), small(engine.heap()))],
    }
}

/// Resets a heap for a question: turns off any deliberate `mistake`, and clears heapsort's sorted part.
fn afresh(mut heap: Heap) -> Heap {
    heap.replace_setup(Setup { mistake: None, ..heap.setup() });
    if heap.store.sorted() > 0 { heap.reloaded(heap.setup()) } else { heap }
}

fn does_nothing(command: &Command, heap: &Heap) -> bool {
    use Mutation::{Heapify, Meld, Pop, PushPop, Sort};
    match command {
        Command::Mutate(Pop { .. } | Heapify(_) | Sort(_) | PushPop(_))
        | Command::Query(Query::Check) => heap.store.is_empty(),
        Command::Mutate(Meld(other)) => other.items().is_empty() && heap.store.array().is_some(),
        _ => false,
    }
}

fn is_question(command: &Command) -> bool {
    match command {
        Command::Mutate(mutation) => !matches!(
            mutation,
            Mutation::Load(_)
                | Mutation::LoadTrees(_)
                | Mutation::Random { .. }
                | Mutation::Swap(_)
                | Mutation::Move(..)
                | Mutation::Counterexample(_)
        ),
        Command::Query(query) => matches!(
            query,
            Query::Check | Query::Exam(ExamQuestion::Where { .. } | ExamQuestion::LastInserted)
        ),
        Command::Show(show) => matches!(show, Show::Practice(_)),
        Command::Configure(_)
        | Command::Judge(_)
        | Command::Control(_)
        | Command::Unreadable(_) => false,
    }
}

fn question(command: Command, start: Heap) -> Result<SheetQuestion> {
    let (setup, is_binary) = (start.setup(), start.settings().kind == Kind::Binary);
    let (problem, is_practice) = match command {
        Command::Show(Show::Practice(assignment)) => {
            (study::assigned(&assignment, setup.chosen)?, true)
        }
        Command::Query(Query::Check) if is_binary => return Ok(facts::is_heap(&start)),
        Command::Query(Query::Exam(ExamQuestion::Where { rank, len })) => {
            return facts::place_of_rank(start.settings(), rank, len.unwrap_or(start.store.len()));
        }
        Command::Query(Query::Exam(ExamQuestion::LastInserted)) => {
            return facts::last_inserted(&start);
        }
        Command::Mutate(Mutation::Build(keys)) if is_binary => {
            (HeapProblem::new(Heap::new(setup, numbered(&keys)), Mutation::Heapify(None)), false)
        }
        Command::Mutate(mutation) => (HeapProblem::new(start, mutation), false),
        _ => return Err(ScriptError::new("only a binary heap can be checked on a sheet")),
    };
    // Practice mode's short wording lists only a few keys and omits a meld's other array, so check it fits.
    let is_short = match &problem.commands[..] {
        [Mutation::Insert(items)] if is_binary => items.len() <= LISTED_KEYS,
        [Mutation::Meld(_)] => is_practice && problem.start.store.forest().is_some(),
        [
            Mutation::Heapify(_)
            | Mutation::Delete(_)
            | Mutation::Pop { count: 1, .. }
            | Mutation::Sort(None),
        ] if is_binary => true,
        _ => is_practice,
    };
    if is_short {
        return Worked::from(problem.with_setup(problem.start.setup())).usual_question();
    }
    let task = problem.task_in_full()?;
    Worked::from(problem).question(&task)
}
