//! Follows Glue's pages to their end.

use std::collections::HashSet;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::glue::wire::Page;
use crate::glue::{Action, Answer, Service};
use crate::source::live::link::Reply;

/// Gives `take` the items of each page. A page may be short, or empty, and still have a next.
pub fn all<T: DeserializeOwned>(
    service: &Service,
    action: Action,
    mut request: Value,
    mut take: impl FnMut(Vec<T>),
) -> Reply<Answer<()>> {
    let mut tokens = HashSet::new();
    loop {
        let page: Page<T> = match service.call(action, request.clone())? {
            Answer::Given(page) => page,
            refusal => return Ok(refusal.map(drop)),
        };
        take(page.items);
        match page.next_token.filter(|token| !token.is_empty()) {
            None => return Ok(Answer::Given(())),
            Some(token) if tokens.insert(token.clone()) => request["NextToken"] = token.into(),
            Some(_) => return Err(service.garbled(action)),
        }
    }
}
