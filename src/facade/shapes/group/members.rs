//! What a group holds: shapes, and other groups.

use std::sync::{Arc, Mutex, Weak};

use rustc_hash::FxHashSet;

use super::Group;
use crate::engine::lock;
use crate::facade::shapes::{Shape, Target};
use crate::facade::window::Opened;
use crate::values::{Angle, Point};

pub(super) enum Member {
    Shape(Shape),
    Group(Group),
}

/// This is never locked while a shape is used.
#[derive(Default)]
pub(super) struct Members {
    pub list: Vec<Member>,
    /// Of each one in the list.
    pub addresses: FxHashSet<usize>,
    /// Where the group was last drawn.
    pub window: Weak<Opened>,
    /// Otherwise no group can hold it, however deep.
    pub was_ever_added: bool,
    pub angle: Angle,
    /// The centre, once the group has been turned. The middle of its box would drift as it turns.
    pub pivot: Option<Point>,
}

pub(super) type SharedMembers = Arc<Mutex<Members>>;

/// One by one, since groups may be nested deeper than the stack could follow.
impl Drop for Members {
    fn drop(&mut self) {
        while let Some(member) = self.list.pop() {
            if let Member::Group(group) = member
                && let Some(members) = Arc::into_inner(group.0)
            {
                self.list.append(&mut lock(&members).list);
            }
        }
    }
}

impl Member {
    pub fn of(target: Target<'_>) -> Member {
        match target {
            Target::Shape(handle) => Member::Shape(Shape(handle.share())),
            Target::Group(group) => Member::Group(group.handle()),
        }
    }

    pub fn target(&self) -> Target<'_> {
        match self {
            Member::Shape(shape) => Target::Shape(&shape.0),
            Member::Group(group) => Target::Group(group),
        }
    }
}

/// All that is in a group, however deep, and each thing once.
#[derive(Default)]
pub(super) struct Contents {
    /// The group itself comes first.
    pub groups: Vec<Group>,
    pub shapes: Vec<Shape>,
}

impl Contents {
    pub fn of(group: &Group) -> Contents {
        let (mut contents, mut seen) = (Contents::default(), FxHashSet::default());
        let mut to_visit = vec![Member::Group(group.handle())];
        while let Some(member) = to_visit.pop() {
            match member {
                _ if !seen.insert(member.target().address()) => {}
                Member::Shape(shape) => contents.shapes.push(shape),
                Member::Group(group) => {
                    to_visit.extend(group.members().into_iter().rev());
                    contents.groups.push(group);
                }
            }
        }
        contents
    }
}

impl Group {
    /// Not counting those of the groups inside it.
    pub(in crate::facade::shapes) fn first_shape(&self) -> Option<Shape> {
        lock(&self.0).list.iter().find_map(|member| match member {
            Member::Shape(shape) => Some(shape.handle()),
            Member::Group(_) => None,
        })
    }

    pub(super) fn members(&self) -> Vec<Member> {
        lock(&self.0).list.iter().map(|member| Member::of(member.target())).collect()
    }
}
