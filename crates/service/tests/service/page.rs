use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use deduce_clue::Board;
use deduce_service::{Host, Service};
use serde_json::{Value, json};

#[derive(Default)]
pub struct World {
    drawn: u64,
    pub stored: BTreeMap<String, String>,
    pub is_disk_full: bool,
    pub now: Duration,
}

struct Shared(Arc<Mutex<World>>);

impl Host for Shared {
    fn entropy(&self) -> Result<u64, String> {
        let mut world = self.0.lock().unwrap();
        world.drawn += 1;
        Ok(world.drawn)
    }

    fn store_table(&self, id: &str, text: &str) -> Result<(), String> {
        let mut world = self.0.lock().unwrap();
        if world.is_disk_full {
            return Err("the disk is full".into());
        }
        world.stored.insert(id.into(), text.into());
        Ok(())
    }

    fn delete_table(&self, id: &str) -> Result<(), String> {
        self.0.lock().unwrap().stored.remove(id);
        Ok(())
    }

    fn now(&self) -> Duration {
        self.0.lock().unwrap().now
    }
}

pub struct Page {
    pub service: Service,
    world: Arc<Mutex<World>>,
}

impl Page {
    pub fn new() -> Self {
        Self::in_world(Arc::default())
    }

    fn in_world(world: Arc<Mutex<World>>) -> Self {
        Self { service: Service::new(Board::classic(), Shared(world.clone())), world }
    }

    /// A new service, which knows only what this one has stored.
    pub fn restarted(&self) -> Self {
        let page = Self::in_world(self.world.clone());
        let stored = self.world().stored.clone();
        stored.iter().for_each(|(id, text)| assert_eq!(page.service.restore_table(id, text), Ok(0)));
        page
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }

    pub fn try_to(&self, call: &str, body: Value) -> Result<Value, Value> {
        let request = serde_json::from_value(json!({"call": call, "body": body})).unwrap();
        let response = json!(self.service.answer(request, &Default::default()));
        if response["call"] == call {
            return Ok(response["body"].clone());
        }
        assert_eq!(response["call"], "refused");
        Err(response["body"].clone())
    }

    #[track_caller]
    pub fn ask(&self, call: &str, body: Value) -> Value {
        self.try_to(call, body).unwrap()
    }

    #[track_caller]
    pub fn is_refused(&self, call: &str, body: Value, kind: &str) -> Value {
        let refusal = self.try_to(call, body).unwrap_err();
        let key = refusal["phrase"]["key"].as_str().and_then(|key| key.rsplit('.').next());
        assert_eq!(key.or(refusal["kind"].as_str()), Some(kind), "{refusal}");
        refusal
    }
}
