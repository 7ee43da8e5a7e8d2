//! The pages' service as a WebAssembly module. It moves bytes for `site/worker.js`, and holds no rules.
//!
//! One buffer carries JSON both ways: the worker calls `reserve`, writes a letter there, calls `answer`,
//! and reads the reply from `buffer`. With no more to pass than that, the site needs no binding tool.

#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code, reason = "the functions that JavaScript calls and gives need fixed names")]

use std::cell::RefCell;
use std::sync::LazyLock;

use deduce_clue::Board;
use deduce_play::service::{Request, Response, Service};
use serde::{Deserialize, Serialize};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// From the browser's source of secure random numbers.
    safe fn random_word() -> u64;
}

static SERVICE: LazyLock<Service> = LazyLock::new(|| Service::new(Board::classic(), || Ok(random_word())));
thread_local!(static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

/// A game of Clue as the browser stores it.
#[derive(Serialize, Deserialize)]
struct SavedTable {
    id: String,
    game: String,
}

#[derive(Deserialize)]
struct Letter {
    request: Request,
    /// The table that the request is about. Another tab may have played on, or this worker may be new.
    table: Option<SavedTable>,
}

#[derive(Serialize)]
struct Reply {
    response: Response,
    /// The table that the request has opened or changed, to be stored.
    table: Option<SavedTable>,
}

fn reply_to(letter: &[u8]) -> Result<Reply, Box<dyn std::error::Error>> {
    let Letter { request, table } = serde_json::from_slice(letter)?;
    if let Some(SavedTable { id, game }) = &table {
        SERVICE.restore_table(id, game)?;
    }
    let response = SERVICE.answer(request);
    let changed = match &response {
        Response::ClueNew(id) | Response::ClueReplay(id) => Some(id.clone()),
        Response::ClueAct(()) => table.map(|table| table.id),
        _ => None,
    };
    let table = changed.and_then(|id| Some(SavedTable { game: SERVICE.saved_table(&id)?, id }));
    Ok(Reply { response, table })
}

/// Makes room for a letter of `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) {
    BUFFER.set(vec![0; length]);
}

/// Where the letter goes, and where the reply is.
#[unsafe(no_mangle)]
pub extern "C" fn buffer() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Replaces the letter with its reply, and gives the length of that.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let reply = reply_to(&BUFFER.take())
        .unwrap_or_else(|error| Reply { response: Response::Refused(error.to_string()), table: None });
    let reply = serde_json::to_vec(&reply).expect("plain data");
    let length = reply.len();
    BUFFER.set(reply);
    length
}
