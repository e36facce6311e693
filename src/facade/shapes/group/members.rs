//! What a group holds: shapes, and other groups.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;

use super::Group;
use crate::engine::lock;
use crate::facade::shapes::{Shape, Target};
use crate::facade::window::WeakWindow;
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
    pub window: Option<WeakWindow>,
    pub angle: Angle,
    /// The centre, once the group has been turned. The middle of its box would drift as it turns.
    pub pivot: Option<Point>,
}

pub(super) type SharedMembers = Arc<Mutex<Members>>;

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

    pub fn shapes(&self) -> Vec<Shape> {
        match self {
            Member::Shape(shape) => vec![shape.handle()],
            Member::Group(group) => group.get_shapes(),
        }
    }
}

/// All that is in a group, however deep, and each thing once.
#[derive(Default)]
pub(super) struct Contents {
    /// The group itself comes first.
    pub groups: Vec<Group>,
    pub shapes: Vec<Shape>,
    seen: FxHashSet<usize>,
}

impl Contents {
    pub fn of(group: &Group) -> Contents {
        let mut contents = Contents::default();
        contents.gather(Member::Group(group.handle()));
        contents
    }

    fn gather(&mut self, member: Member) {
        if !self.seen.insert(member.target().address()) {
            return;
        }
        match member {
            Member::Shape(shape) => self.shapes.push(shape),
            Member::Group(group) => {
                let members = group.members();
                self.groups.push(group);
                members.into_iter().for_each(|member| self.gather(member));
            }
        }
    }
}

impl Group {
    pub(super) fn members(&self) -> Vec<Member> {
        lock(&self.0).list.iter().map(|member| Member::of(member.target())).collect()
    }
}
