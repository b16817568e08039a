//! Tests of everything that needs no window.

mod claims;
mod cli;
mod cli_thinking;
mod command_line;
mod encodings;
mod endgame;
mod engine;
mod evaluation;
mod filing;
mod kpr;
mod layout;
mod limits;
mod pdn;
mod pdn_book_trees;
mod pdn_spellings;
mod pdn_writing;
mod perft;
mod play;
mod properties;
mod puzzles;
mod reference;
mod review;
mod rulings;
mod store;
mod support;
mod trees;
