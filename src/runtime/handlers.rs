//! Mouse handlers, which run inside library calls on the thread that set them.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::Runtime;
use crate::driver::{Reader, Source};
use crate::pane::Pane;
use crate::scene::Event;
use crate::values::Point;

type MouseHandler = Rc<RefCell<dyn FnMut(Point)>>;

thread_local! {
    /// Kept by the thread that set them, so that they need not be `Send`.
    static HANDLERS: RefCell<Vec<(Arc<Pane>, MouseHandler)>> = const { RefCell::new(Vec::new()) };
}

impl Runtime {
    pub fn set_mouse_handler(&self, pane: &Arc<Pane>, handler: MouseHandler) {
        pane.lock().input.handler_clicks.get_or_insert_default();
        let mut handlers = HANDLERS.take();
        handlers.retain(|(other, _)| other.id != pane.id);
        handlers.push((pane.clone(), handler));
        HANDLERS.set(handlers);
    }

    pub(super) fn run_mouse_handlers(&self) {
        // A copy, because a handler may set another.
        let handlers = HANDLERS.try_with(|handlers| handlers.borrow().clone()).unwrap_or_default();
        for (pane, handler) in &handlers {
            // A handler that is itself making this library call gets its next click afterwards.
            let Ok(mut handler) = handler.try_borrow_mut() else { continue };
            let next_click = || pane.lock().input.handler_clicks.as_mut()?.pop();
            while let Some(click) = next_click() {
                pane.lock().input.was_double_click = click.is_double;
                self.took(pane, Source::Clicks, Event::click(click), Reader::MouseHandler);
                handler(click.at);
            }
            if !pane.lock().is_open() {
                HANDLERS.with_borrow_mut(|all| all.retain(|(other, _)| other.id != pane.id));
            }
        }
    }
}
