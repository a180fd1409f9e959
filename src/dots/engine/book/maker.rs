//! Makes the opening book, a batch of graphs at a time, so that the caller can save it as it grows.
//!
//! The graphs with the same number of links are a *layer*, and the lowest layer is solved first.
//! Every answer stays in one large table. So the search of a higher graph only looks its moves up,
//! except for those that remove several links at once and lead below the book.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::entry::{Entry, short_key};
use super::move_code::MoveCode;
use super::{Book, FEWEST_LINKS, book_grid, fingerprint, key_of};
use crate::dots::Position;
use crate::dots::engine::exact::hashing::{GraphHasher, Key};
use crate::dots::engine::exact::mtd::{giver_reaches, narrow};
use crate::dots::engine::exact::null_window::NullWindowSearch;
use crate::dots::engine::exact::threads::{SearchThreads, Stopped};
use crate::dots::engine::exact::transposition_table::{TableKey, TableMemory, TranspositionTable};
use crate::dots::engine::graph::Graph;
use crate::dots::engine::graph::offer::{Bounds, Offer};
use crate::dots::engine::graph::reduce::reduce;
use crate::dots::engine::limits::{Limits, NodeCounter};
use crate::dots::engine::solver::OutOfMemory;

/// The memory for each thread's piece cache.
const PIECE_BYTES: usize = 128 << 20;
/// The book's own margins are stored as if they had taken this many nodes, so that the table never
/// drops one in favour of an ordinary result.
const NODES_TO_BE_KEPT: u64 = 1 << 50;

/// Works out the opening book of the 5×5 grid. The example `make_book` shows how to use it.
pub struct BookMaker {
    /// The graphs that are still to be solved, the lowest layer first.
    unsolved: Vec<(Key, Graph)>,
    /// The finished entries, by their short keys.
    entries: BTreeMap<u64, Entry>,
    memory: TableMemory,
}

/// The reason why a book cannot be begun or continued.
#[derive(Debug, thiserror::Error)]
pub enum CannotMakeBook {
    /// The saved bytes are not a book, or were made with another graph key.
    #[error("that is not a book of this version. Name a new file")]
    Foreign,
    /// The system refuses even the smallest table.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// One move in a graph.
struct Move {
    offer: Offer,
    rest: Graph,
    rest_key: TableKey,
    code: MoveCode,
}

impl BookMaker {
    /// Goes on from `saved`, which is what [`Self::to_bytes`] gave, or starts a new book.
    ///
    /// # Errors
    ///
    /// Fails if `saved` is not such a book, or if there is no memory for a table.
    pub fn new(saved: Option<&[u8]>, table_bytes: usize) -> Result<Self, CannotMakeBook> {
        let saved = match saved {
            Some(bytes) => Book::read(bytes).ok_or(CannotMakeBook::Foreign)?,
            None => Book { entries: &[] },
        };
        let mut memory = TableMemory::up_to(table_bytes).ok_or(OutOfMemory)?;
        let mut unsolved = Vec::new();
        let mut entries = BTreeMap::new();
        for (key, graph) in all_graphs() {
            if let Some(entry) = saved.entry(&graph) {
                keep_margin(memory.table(), key, &graph, entry.margin(&graph));
                entries.insert(entry.short_key(), entry);
            } else {
                unsolved.push((key, graph));
            }
        }
        Ok(Self { unsolved, entries, memory })
    }

    /// Returns the number of graphs that are in the book so far.
    pub fn solved(&self) -> usize {
        self.entries.len()
    }

    /// Returns the number of graphs that the book still lacks.
    pub fn unsolved(&self) -> usize {
        self.unsolved.len()
    }

    /// Solves up to `count` more graphs. Each thread takes graphs of its own.
    pub fn solve(&mut self, count: usize, threads: usize) {
        let batch: Vec<_> = self.unsolved.drain(..count.min(self.unsolved.len())).collect();
        let table = self.memory.table();
        let next_index = AtomicUsize::new(0);
        let solve_share = || {
            let counter = NodeCounter::default();
            let unlimited = SearchThreads::new(1, Limits::NONE, &counter);
            let mut search = NullWindowSearch::alone(table, &unlimited, PIECE_BYTES);
            let mut entries = Vec::new();
            while let Some((key, graph)) = batch.get(next_index.fetch_add(1, Relaxed)) {
                let Ok(entry) = entry_for(&mut search, *key, graph) else {
                    unreachable!("a search without limits is never stopped");
                };
                keep_margin(table, *key, graph, entry.margin(graph));
                entries.push((entry.short_key(), entry));
            }
            entries
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(solve_share)).collect();
            for worker in workers {
                self.entries.extend(worker.join().expect("a search does not panic"));
            }
        });
    }

    /// Returns the book as far as it has been made.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = fingerprint().to_le_bytes().to_vec();
        bytes.extend(self.entries.values().flat_map(|entry| entry.to_bytes()));
        bytes
    }
}

/// Lists each graph that belongs in the book once, with its key, the lowest layer first.
///
/// It goes through positions and not graphs, because a few shapes have two keys, and the book needs
/// every key that a position can have.
///
/// # Panics
///
/// Panics if two graphs have the same short key, since the book could not tell them apart.
fn all_graphs() -> Vec<(Key, Graph)> {
    let mut hasher = GraphHasher::new();
    let mut graphs = Vec::new();
    let mut seen = HashMap::new();
    // Lines are drawn in rising order, so that each position is met once. The number that goes
    // with a position is that of the first line that may still be drawn.
    let mut to_visit = vec![(Position::empty(book_grid()), 0)];
    while let Some((position, first_line)) = to_visit.pop() {
        let graph = reduce(&position).rest;
        let links = graph.links().len();
        if links < FEWEST_LINKS {
            continue;
        }
        let key = key_of(&graph, &mut hasher);
        match seen.insert(short_key(key), key) {
            None => graphs.push((key, graph)),
            Some(known) => assert_eq!(known, key, "two graphs have one short key"),
        }
        for line in book_grid().lines().skip(first_line) {
            to_visit.push((position.after(line), line.index() + 1));
        }
    }
    graphs.sort_by_key(|(_, graph)| graph.links().len());
    graphs
}

fn moves_of(graph: &Graph, search: &mut NullWindowSearch) -> Vec<Move> {
    let mut moves = Vec::new();
    for link in 0..graph.links().len() {
        let mut rest = graph.clone();
        let offer = rest.open(link);
        let code = MoveCode::of(offer, &rest);
        moves.push(Move { offer, rest_key: search.table_key(&rest), rest, code });
    }
    moves
}

fn keep_margin(table: TranspositionTable, key: Key, graph: &Graph, margin: i32) {
    let table_key = TableKey { key, boxes: graph.boxes() };
    table.put(table_key, Bounds { low: margin, high: margin }, NODES_TO_BE_KEPT);
}

fn entry_for(search: &mut NullWindowSearch, key: Key, graph: &Graph) -> Result<Entry, Stopped> {
    let margin = narrow(graph.boxes(), 1, |target| search.test(graph, target), |_| Ok(()))?;
    // The move that gives least away is the easiest to explain. Among equals, one that the search
    // has already proved costs nothing more.
    let mut moves = moves_of(graph, search);
    moves.sort_by_key(|one| {
        let is_unproved = one.offer.giver_gets(search.known(one.rest_key)).low < margin;
        (one.offer.boxes, is_unproved)
    });
    let mut is_best = |one: &Move| reaches(search, one, margin).is_ok_and(|reaches| reaches);
    let plainest = moves.iter().find(|one| is_best(one)).ok_or(Stopped)?;
    let mut with_its_code = moves.iter().filter(|other| other.code == plainest.code);
    if with_its_code.all(|other| other.offer == plainest.offer && is_best(other)) {
        return Ok(Entry::new(key, graph, margin, plainest.code));
    }
    // A worse move has the same code. One that no move has leaves the solver to search.
    let is_unused = |code: &MoveCode| moves.iter().all(|one| one.code != *code);
    let unused = (0..=u16::MAX).map(MoveCode).find(is_unused).expect("a graph has few moves");
    Ok(Entry::new(key, graph, margin, unused))
}

fn reaches(search: &mut NullWindowSearch, one: &Move, target: i32) -> Result<bool, Stopped> {
    let known = search.known(one.rest_key);
    giver_reaches(one.offer, known, target, |target| search.test(&one.rest, target))
}
