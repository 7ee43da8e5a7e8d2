//! Prints the types of the pages' service. `npm run types` saves them.

fn main() {
    print!("{}", deduce_play::service::typescript());
}
