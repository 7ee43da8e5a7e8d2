//! The pages' service as a WebAssembly module. It moves bytes for `site/js/worker.js`, and holds no rules.
//!
//! One buffer carries JSON both ways: the worker calls `reserve`, writes a letter there, calls `answer`,
//! and reads the reply from `buffer`. With no more to pass than that, the site needs no binding tool.

#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code, reason = "the functions that JavaScript calls and gives need fixed names")]

use std::cell::RefCell;
use std::sync::LazyLock;

use deduce_clue::Board;
use deduce_service::{Host, Limits, Refusal, Request, Response, Service};
use serde::{Deserialize, Serialize};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// From the browser's source of secure random numbers.
    safe fn random_word() -> u64;
}

static SERVICE: LazyLock<Service> = LazyLock::new(|| Service::new(Board::classic(), Browser));
thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static CHANGED: RefCell<Vec<StoredTable>> = const { RefCell::new(Vec::new()) };
}

/// A worker cannot reach the page's storage, so changes go out with the reply.
struct Browser;

impl Host for Browser {
    fn entropy(&self) -> Result<u64, String> {
        Ok(random_word())
    }

    fn store_table(&self, id: &str, text: &str) -> Result<(), String> {
        CHANGED
            .with_borrow_mut(|changed| changed.push(StoredTable { id: id.into(), text: Some(text.into()) }));
        Ok(())
    }

    fn delete_table(&self, id: &str) -> Result<(), String> {
        CHANGED.with_borrow_mut(|changed| changed.push(StoredTable { id: id.into(), text: None }));
        Ok(())
    }
}

/// A table of Clue as the browser stores it. Without a text, it is deleted.
#[derive(Serialize, Deserialize)]
struct StoredTable {
    id: String,
    text: Option<String>,
}

#[derive(Deserialize)]
struct Letter {
    request: Request,
    /// The table that the request is about. Another tab may have played on or deleted it, or this worker may be new.
    table: Option<StoredTable>,
}

#[derive(Serialize)]
struct Outgoing {
    response: Response,
    /// To be stored before the page hears the response.
    changed: Vec<StoredTable>,
}

fn respond_to(letter: &[u8]) -> Result<Response, Box<dyn std::error::Error>> {
    let Letter { request, table } = serde_json::from_slice(letter)?;
    match &table {
        Some(StoredTable { id, text: Some(text) }) => drop(SERVICE.restore_table(id, text)?),
        Some(StoredTable { id, text: None }) => SERVICE.forget_table(id),
        None => {}
    }
    Ok(SERVICE.answer(request, &Limits::default()))
}

/// Makes space for a letter of `length` bytes.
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
    let response =
        respond_to(&BUFFER.take()).unwrap_or_else(|error| Response::Refused(Refusal::unforeseen(error)));
    let reply = serde_json::to_vec(&Outgoing { response, changed: CHANGED.take() }).expect("plain data");
    let length = reply.len();
    BUFFER.set(reply);
    length
}
