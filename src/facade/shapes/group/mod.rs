//! Many shapes that act as one.

mod members;

use std::fmt;
use std::sync::{Arc, Weak};

use members::{Contents, Member, SharedMembers};

use super::{AnyShape, Shape, Target, target_of};
use crate::engine::lock;
use crate::facade::window::GraphWin;
use crate::values::{IntoColor, Number, Point, finite};

/// Shapes that are drawn, moved, turned and tested as one. A group can hold other groups.
///
/// It holds the shapes themselves and not copies, so each can still be changed on its own.
/// Scripts see those shapes, and no group.
///
/// ```no_run
/// use graphwin::more::*;
///
/// let win = GraphWin::default();
/// let body = Rectangle::new(Point::new(10, 80), Point::new(70, 100));
/// let car = Group::new();
/// car.add(&body);
/// car.add(&Circle::new(Point::new(25, 100), 8));
/// car.add(&Circle::new(Point::new(55, 100), 8));
/// car.draw(&win);
/// while !car.contains(win.get_mouse()) {
///     car.move_by(10, 0);
/// }
/// body.set_fill("red");
/// ```
#[derive(Default)]
pub struct Group(SharedMembers);

impl Group {
    /// Makes an empty group.
    pub fn new() -> Group {
        Group::default()
    }

    /// Puts a shape or another group in this one, unless it is there already. If this has been
    /// drawn, it is drawn too.
    ///
    /// # Panics
    /// If that would put a group inside itself.
    #[track_caller]
    pub fn add(&self, shape: &impl AnyShape) {
        let member = Member::of(target_of(shape));
        if let Member::Group(group) = &member {
            let may_be_inside = lock(&self.0).was_ever_added;
            // `==` would be taken for the program's own comparison, and might get a hint.
            let is_this = |group: &Group| group.address() == self.address();
            let is_loop =
                is_this(group) || may_be_inside && Contents::of(group).groups.iter().any(is_this);
            assert!(!is_loop, "a Group cannot be put inside itself; add a clone() of it instead");
            lock(&group.0).was_ever_added = true;
        }
        if let Some(win) = self.window() {
            match &member {
                Member::Shape(shape) if shape.is_drawn() => {}
                Member::Shape(shape) => drop(shape.draw(&win)),
                Member::Group(group) => group.draw_what_is_undrawn(&win),
            }
        }
        let mut members = lock(&self.0);
        if members.addresses.insert(member.target().address()) {
            members.list.push(member);
            members.pivot = None;
        }
    }

    /// Takes out a shape or a group that was added to this one. If this has been drawn, it is undrawn.
    #[track_caller]
    pub fn remove(&self, shape: &impl AnyShape) {
        let (member, is_drawn) = (Member::of(target_of(shape)), self.window().is_some());
        let (address, mut members) = (member.target().address(), lock(&self.0));
        if !members.addresses.remove(&address) {
            return;
        }
        members.list.retain(|other| other.target().address() != address);
        members.pivot = None;
        drop(members);
        match member {
            Member::Shape(shape) if is_drawn => shape.undraw(),
            Member::Group(group) if is_drawn => group.undraw(),
            _ => {}
        }
    }

    /// Its shapes in the order in which they were added, with those of the groups inside it.
    pub fn get_shapes(&self) -> Vec<Shape> {
        Contents::of(self).shapes
    }

    /// Draws those of its shapes that are not drawn, even one that was undrawn by itself, and gives
    /// back the same group.
    ///
    /// # Panics
    /// If this group is drawn already, or if the program has closed the window.
    #[track_caller]
    pub fn draw(&self, win: &GraphWin) -> Group {
        assert!(
            self.window().is_none(),
            "the Group is already drawn; check is_drawn() or call undraw() first, or draw a \
             clone() for a second one"
        );
        self.draw_what_is_undrawn(win);
        self.handle()
    }

    /// Takes its shapes out of their window. It can be drawn again.
    #[track_caller]
    pub fn undraw(&self) {
        let Contents { groups, shapes, .. } = Contents::of(self);
        groups.iter().for_each(|group| lock(&group.0).window = Weak::new());
        for shape in shapes {
            shape.undraw();
        }
    }

    /// Whether any of its shapes is drawn or, if it has none, whether it was drawn in a window that is open.
    pub fn is_drawn(&self) -> bool {
        self.window().is_some() || self.get_shapes().iter().any(Shape::is_drawn)
    }

    /// Another handle to this same group. For independent, undrawn copies of its shapes, use `clone`.
    #[must_use]
    pub fn handle(&self) -> Group {
        Group(self.0.clone())
    }

    /// Adds `dx` to the x of every shape, and `dy` to its y.
    #[track_caller]
    pub fn move_by(&self, dx: impl Number, dy: impl Number) {
        let (dx, dy) = (finite("dx", dx), finite("dy", dy));
        let Contents { groups, shapes, .. } = Contents::of(self);
        for group in groups {
            lock(&group.0).pivot.iter_mut().for_each(|pivot| pivot.shift(dx, dy));
        }
        for shape in shapes {
            shape.move_by(dx, dy);
        }
    }

    /// Moves this so that its centre is at a point.
    #[track_caller]
    pub fn move_to(&self, center: Point) {
        let Point { x, y } = center.checked().minus(self.get_center());
        self.move_by(x, y);
    }

    /// The middle of the box around its shapes. Turning it does not move that, until one is added or removed.
    pub fn get_center(&self) -> Point {
        let pivot = lock(&self.0).pivot;
        pivot.unwrap_or_else(|| {
            let hull: Vec<Point> = self.get_shapes().iter().flat_map(|it| it.0.hull()).collect();
            let (low, high) = Point::extent(&hull);
            low.midpoint(high)
        })
    }

    edge_methods!();

    /// Turns this about its centre, anticlockwise on the screen.
    #[track_caller]
    pub fn rotate(&self, degrees: impl Number) {
        self.rotate_about(self.get_center(), degrees);
    }

    /// Turns this about a point. An Entry or a Button goes round with the rest, but stays upright.
    #[track_caller]
    pub fn rotate_about(&self, pivot: Point, degrees: impl Number) {
        let (pivot, degrees) = (pivot.checked(), finite("the angle", degrees));
        let Contents { groups, shapes, .. } = Contents::of(self);
        for group in groups {
            let center = shapes.first().map(|it| it.0.carry(group.get_center(), pivot, degrees));
            let mut members = lock(&group.0);
            (members.pivot, members.angle) = (center, members.angle.plus(degrees));
        }
        for shape in shapes {
            if shape.0.can_turn() {
                shape.rotate_about(pivot, degrees);
            } else {
                shape.move_to(shape.0.carry(shape.get_center(), pivot, degrees));
            }
        }
    }

    /// How far this has been turned in all: from 0 up to, but not including, 360 degrees.
    pub fn get_angle(&self) -> f64 {
        lock(&self.0).angle.degrees()
    }

    /// Whether a point, such as a click, lies in any of its shapes.
    pub fn contains(&self, point: Point) -> bool {
        self.test_each(|shape| shape.contains(point))
    }

    /// Whether any of its shapes touches another shape, or any shape of another group.
    pub fn overlaps(&self, other: &impl AnyShape) -> bool {
        let theirs = target_of(other).shapes();
        self.test_each(|ours| theirs.iter().any(|shape| ours.overlaps(shape)))
    }

    /// Puts its shapes on top of the others, in the order that they have among themselves.
    pub fn raise(&self) {
        self.shapes_from_the_bottom().iter().for_each(Shape::raise);
    }

    /// Puts its shapes beneath the others, in the order that they have among themselves.
    pub fn lower(&self) {
        self.shapes_from_the_bottom().iter().rev().for_each(Shape::lower);
    }

    /// Sets the fill of every shape that has one.
    #[track_caller]
    pub fn set_fill(&self, color: impl IntoColor) {
        let color = color.into_color();
        for shape in self.get_shapes() {
            shape.set_fill(color);
        }
    }

    /// Sets the colour of every outline.
    #[track_caller]
    pub fn set_outline(&self, color: impl IntoColor) {
        let color = color.into_color();
        for shape in self.get_shapes() {
            shape.set_outline(color);
        }
    }

    /// Sets the width of every line and outline.
    #[track_caller]
    pub fn set_width(&self, width: impl Number) {
        let width = finite("the width", width);
        for shape in self.get_shapes() {
            shape.set_width(width);
        }
    }

    /// Sets the opacity of every shape, so they show through each other too.
    #[track_caller]
    pub fn set_opacity(&self, opacity: impl Number) {
        let opacity = finite("the opacity", opacity);
        for shape in self.get_shapes() {
            shape.set_opacity(opacity);
        }
    }

    /// Whether any shape passes. All are tested, so that all of a trial copy count as measured.
    pub(super) fn test_each(&self, test: impl Fn(&Shape) -> bool) -> bool {
        self.get_shapes().iter().filter(|shape| test(shape)).count() > 0
    }

    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// Where this was drawn, unless that has closed or every shape has since been undrawn.
    fn window(&self) -> Option<GraphWin> {
        let win = lock(&self.0).window.upgrade()?;
        let win = win.window.lock().is_open().then(|| GraphWin(win.clone()))?;
        // The newest is most often drawn, which keeps the adding of many shapes quick.
        let newest = lock(&self.0).list.last().map(|member| Member::of(member.target()));
        let has_drawn = |shapes: Vec<Shape>| shapes.iter().any(Shape::is_drawn);
        let is_there = newest.is_none_or(|it| has_drawn(it.target().shapes())) || {
            let shapes = self.get_shapes();
            shapes.is_empty() || has_drawn(shapes)
        };
        is_there.then_some(win)
    }

    #[track_caller]
    fn draw_what_is_undrawn(&self, win: &GraphWin) {
        let Contents { groups, shapes, .. } = Contents::of(self);
        for shape in shapes {
            if !shape.is_drawn() {
                shape.draw(win);
            }
        }
        groups.iter().for_each(|group| lock(&group.0).window = Arc::downgrade(&win.0));
    }

    fn shapes_from_the_bottom(&self) -> Vec<Shape> {
        let mut shapes = self.get_shapes();
        shapes.sort_by_cached_key(|shape| shape.0.depth());
        shapes
    }
}

/// A group of independent copies, which are not drawn.
impl Clone for Group {
    #[track_caller]
    fn clone(&self) -> Group {
        let copy = Group::new();
        for member in self.members() {
            match member {
                Member::Shape(shape) => copy.add(&shape.clone()),
                Member::Group(group) => copy.add(&group.clone()),
            }
        }
        let (original, mut members) = (lock(&self.0), lock(&copy.0));
        (members.angle, members.pivot) = (original.angle, original.pivot);
        drop(members);
        copy
    }
}

/// Its shapes: `Group(Circle(Point(1.0, 2.0), 5), Point(3.0, 4.0))`.
impl fmt::Display for Group {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe = |member: &Member| match member {
            Member::Shape(shape) => shape.to_string(),
            Member::Group(group) => group.to_string(),
        };
        write!(out, "Group({})", self.members().iter().map(describe).collect::<Vec<_>>().join(", "))
    }
}

impl super::sealed::Sealed for Group {
    fn target(&self) -> Target<'_> {
        Target::Group(self)
    }
}
