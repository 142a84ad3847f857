//! Saving a piece of a run over what was saved of it before.

use flow_fx::Value;
use serde::Serialize;

use super::Document;
use super::change::Path;
use super::diff::diff;
use super::node::{Children, Node, Source, print_all};
use crate::durable::json::{Fit, Shape, field_key, to_json, value_to_json};

/// A place in a [`Document`].
pub struct Slot<'a> {
    document: &'a mut Document,
    node: &'a mut Node,
    /// `None` inside something new, which is logged as a whole once it is built.
    path: Option<&'a Path<'a>>,
}

impl<'a> Slot<'a> {
    pub(super) fn new(
        document: &'a mut Document,
        node: &'a mut Node,
        path: Option<&'a Path<'a>>,
    ) -> Self {
        Self { document, node, path }
    }

    fn reborrow(&mut self) -> Slot<'_> {
        Slot::new(self.document, self.node, self.path)
    }

    pub(crate) fn json(self, json: String) -> Fit {
        if let Some(path) = self.path {
            diff(self.node.close(), &json, path, &mut self.document.changes);
        }
        *self.node = Node::text(json);
        Ok(())
    }

    pub(crate) fn data<T: Serialize + ?Sized>(self, data: &T) -> Fit {
        self.json(to_json(data)?)
    }

    /// Takes time for what has changed in `value`, as far as that can be told.
    pub(crate) fn value(mut self, value: &Value) -> Fit {
        match value {
            Value::Table(table) => {
                self.growing(table.lineage(), table.rows(), |row| Ok(value_to_json(row)))
            }
            Value::Record(record) => self.object(|fields| {
                let mut all = record.iter();
                all.try_for_each(|(name, it)| fields.field(&field_key(name), |to| to.value(it)))
            }),
            Value::Text(text) => {
                let source = Source::Text(text.clone());
                if self.node.source != source {
                    self.reborrow().json(value_to_json(value))?;
                    self.node.source = source;
                }
                Ok(())
            }
            _ => self.json(value_to_json(value)),
        }
    }

    /// A list that has only grown, if it had the same `lineage` when it was last saved here.
    pub(crate) fn growing<T>(
        mut self,
        lineage: u64,
        items: &[T],
        json_of: impl Fn(&T) -> Fit<String>,
    ) -> Fit {
        if self.node.source == Source::Lineage(lineage)
            && let Some((_, saved)) = self.node.open()
            && let Some(new) = items.get(saved.len()..)
        {
            return self.extend(new, json_of);
        }
        let mut json = String::new();
        let all = items.iter().map(json_of).collect::<Fit<Vec<_>>>()?;
        print_all(Shape::Array, all.iter().map(|it| ("", it)), |it, to| to.push_str(it), &mut json);
        self.reborrow().json(json)?;
        self.node.source = Source::Lineage(lineage);
        Ok(())
    }

    /// Adds to the end of the array that is here.
    pub(crate) fn extend<T>(self, items: &[T], json_of: impl Fn(&T) -> Fit<String>) -> Fit {
        self.container(Shape::Array, |list| {
            list.next = list.children.len();
            let new = items.iter().map(|item| Ok((String::new(), Node::text(json_of(item)?))));
            list.splice(0, new.collect::<Fit<_>>()?);
            Ok(())
        })
    }

    /// The fields that `fill` does not save are removed.
    pub(crate) fn object(self, fill: impl FnOnce(&mut Fields<'_>) -> Fit) -> Fit {
        self.container(Shape::Object, fill)
    }

    /// Each item is saved over the one that had its position.
    pub(crate) fn array(self, fill: impl FnOnce(&mut Fields<'_>) -> Fit) -> Fit {
        self.node.source = Source::Unknown;
        self.container(Shape::Array, fill)
    }

    /// Builds it afresh and then compares, which finds items that have only moved.
    pub(crate) fn anew(self, save: impl FnOnce(Slot<'_>) -> Fit) -> Fit {
        let mut node = Node::default();
        save(Slot::new(self.document, &mut node, None))?;
        self.json(node.to_json())
    }

    fn container(self, shape: Shape, fill: impl FnOnce(&mut Fields<'_>) -> Fit) -> Fit {
        let Self { document, node, path } = self;
        let fill = |document: &mut Document, children: &mut Children, path| {
            let mut fields = Fields { document, children, path, shape, next: 0 };
            fill(&mut fields)?;
            fields.splice(fields.children.len() - fields.next, Vec::new());
            Ok(())
        };
        if let Some((_, children)) = node.open().filter(|(found, _)| *found == shape) {
            return fill(document, children, path);
        }
        let mut children = Vec::new();
        fill(document, &mut children, None)?;
        *node = Node::container(shape, children);
        if let Some(path) = path {
            document.changes.set(path, &node.to_json());
        }
        Ok(())
    }
}

/// An object or an array that is being saved, from its first member to its last.
pub struct Fields<'a> {
    pub(crate) document: &'a mut Document,
    children: &'a mut Children,
    path: Option<&'a Path<'a>>,
    shape: Shape,
    /// The children before this one have been saved.
    next: usize,
}

impl Fields<'_> {
    pub(crate) fn field(&mut self, name: &str, save: impl FnOnce(Slot<'_>) -> Fit) -> Fit {
        let Some(gone) = self.children[self.next..].iter().position(|(old, _)| old == name) else {
            let mut node = Node::default();
            save(Slot::new(self.document, &mut node, None))?;
            self.splice(0, vec![(name.to_owned(), node)]);
            return Ok(());
        };
        self.splice(gone, Vec::new());
        let (earlier, rest) = self.children.split_at_mut(self.next);
        let path = self.path.map(|path| path.child(self.shape, earlier, name));
        self.next += 1;
        save(Slot::new(self.document, &mut rest[0].1, path.as_ref()))
    }

    /// As [`field`](Self::field), but one that is there and not `is_stale` is left as it is.
    pub(crate) fn field_if(
        &mut self,
        is_stale: bool,
        name: &str,
        save: impl FnOnce(Slot<'_>) -> Fit,
    ) -> Fit {
        if is_stale || self.children.get(self.next).is_none_or(|(old, _)| old != name) {
            return self.field(name, save);
        }
        self.next += 1;
        Ok(())
    }

    pub(crate) fn item(&mut self, save: impl FnOnce(Slot<'_>) -> Fit) -> Fit {
        self.field("", save)
    }

    pub(crate) fn data<T: Serialize + ?Sized>(&mut self, name: &str, data: &T) -> Fit {
        self.field(name, |slot| slot.data(data))
    }

    /// Puts `new` in the place of the next `gone` children.
    fn splice(&mut self, gone: usize, new: Children) {
        if gone == 0 && new.is_empty() {
            return;
        }
        if let Some(path) = self.path {
            let (mut json, all) = (String::new(), new.iter().map(|(name, it)| (name.as_str(), it)));
            print_all(self.shape, all, Node::print, &mut json);
            self.document.changes.splice(path, self.next, gone, &json);
        }
        let from = self.next;
        self.next += new.len();
        self.children.splice(from..from + gone, new);
    }
}
