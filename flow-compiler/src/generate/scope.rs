//! How to name things from a given place in the generated code.

use std::collections::HashSet;
use std::rc::Rc;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::Options;
use crate::model::{
    Body, Container, ExecutorId, Graph, GraphId, Primitive, Program, Shape, Type, TypeDef, TypeId,
    Types,
};
use crate::names::{self, Case};

/// Where each file's module stands. A file that is used twice stands at its first use.
pub(super) struct Layout<'p> {
    pub(super) program: &'p Program,
    pub(super) runtime: &'p TokenStream,
    /// From the root module's name on.
    paths: Vec<Vec<Ident>>,
    /// `None` if items are visible just as far as a private root module is.
    item_visibility: Option<TokenStream>,
}

impl<'p> Layout<'p> {
    pub(super) fn new(program: &'p Program, options: &'p Options) -> Self {
        // A `pub` item may not name a private type, and an application's types often are private.
        let is_public = options.visibility.to_string() == "pub" || !has_own_types(program);
        let item_visibility = if is_public {
            Some(quote!(pub))
        } else {
            (!options.visibility.is_empty()).then(|| quote!(pub(crate)))
        };
        let paths = vec![Vec::new(); program.graphs.len()];
        let mut layout = Self { program, runtime: &options.runtime, paths, item_visibility };
        layout.place(program.graphs.len() - 1, vec![options.module.clone()]);
        layout
    }

    fn place(&mut self, id: GraphId, path: Vec<Ident>) {
        self.paths[id] = path.clone();
        for executor in &self.program.graphs[id].executors {
            if let Body::Workflow(child) = executor.body
                && self.paths[child].is_empty()
            {
                self.place(
                    child,
                    [path.as_slice(), &[Case::Snake.ident(&executor.name.value)]].concat(),
                );
            }
        }
    }

    /// The visibility of the items in the module at `path`.
    fn visibility_in(&self, path: &[Ident]) -> TokenStream {
        let up = path.iter().map(|_| quote!(super));
        self.item_visibility.clone().unwrap_or_else(|| match path {
            [_] => quote!(pub(super)),
            _ => quote!(pub(in #(#up)::*)),
        })
    }

    /// Whether `child` stands in `parent` under `name`.
    pub(super) fn is_inside(&self, child: GraphId, parent: GraphId, name: &Ident) -> bool {
        self.paths[child].split_last() == Some((name, &self.paths[parent]))
    }
}

pub(super) fn has_own_types(program: &Program) -> bool {
    let declared = program.types.0.iter().flat_map(|def| match &def.shape {
        Shape::Alias(ty) => vec![ty],
        shape => shape.members().iter().map(|member| &member.ty).collect(),
    });
    let in_use = program.graphs.iter().flat_map(Graph::types_in_use);
    !program.types.traits_of_all(declared.chain(in_use)).is_plain
}

/// The top of one file's module, or its `graph` module.
#[derive(Clone)]
pub(super) struct Scope<'p> {
    pub(super) layout: &'p Layout<'p>,
    pub(super) id: GraphId,
    pub(super) graph: &'p Graph,
    pub(super) types: &'p Types,
    path: Vec<Ident>,
    /// The Rust names that the file gives to items here.
    items: HashSet<String>,
    /// Each executor's name as a variant.
    pub(super) variants: Rc<[Ident]>,
}

impl<'p> Scope<'p> {
    pub(super) fn top(layout: &'p Layout<'p>, id: GraphId) -> Self {
        let (graph, types) = (&layout.program.graphs[id], &layout.program.types);
        let variants: Rc<[_]> =
            graph.executors.iter().map(|e| Case::Camel.ident(&e.name.value)).collect();
        let handlers = graph
            .executors
            .iter()
            .zip(&*variants)
            .filter(|(executor, _)| executor.handler().is_some());
        let others = graph
            .hooks
            .iter()
            .map(|hook| &hook.item)
            .chain(graph.declared.iter().map(|&id| &types[id].name));
        let items = handlers
            .map(|(_, name)| name.to_string())
            .chain(others.map(|name| Case::Camel.spell(&name.value)));
        Self {
            layout,
            id,
            graph,
            types,
            path: layout.paths[id].clone(),
            items: items.collect(),
            variants,
        }
    }

    pub(super) fn wiring(&self) -> Self {
        let path = [self.path.as_slice(), &[format_ident!("graph")]].concat();
        Self { path, items: HashSet::new(), variants: self.variants.clone(), ..*self }
    }

    pub(super) fn vis(&self) -> TokenStream {
        self.layout.visibility_in(&self.path)
    }

    pub(super) fn has_item(&self, name: &str) -> bool {
        self.items.contains(name)
    }

    /// `name` as the application spells it from beside the root module, for messages and docs.
    pub(super) fn public_name(&self, name: &Ident) -> String {
        self.layout.paths[self.id]
            .iter()
            .chain([name])
            .map(Ident::to_string)
            .collect::<Vec<_>>()
            .join("::")
    }

    /// An item at the top of the module of graph `home`.
    pub(super) fn item(&self, home: GraphId, name: &Ident) -> TokenStream {
        self.path_to(&self.layout.paths[home], name)
    }

    /// An item in the `graph` module of graph `home`.
    pub(super) fn wiring_item(&self, home: GraphId, name: &str) -> TokenStream {
        let module = [self.layout.paths[home].as_slice(), &[format_ident!("graph")]].concat();
        self.path_to(&module, &format_ident!("{name}"))
    }

    pub(super) fn module_path(&self, home: GraphId) -> TokenStream {
        let path = &self.layout.paths[home];
        self.path_to(&path[..path.len() - 1], &path[path.len() - 1])
    }

    fn path_to(&self, module: &[Ident], name: &Ident) -> TokenStream {
        let shared = self.path.iter().zip(module).take_while(|(here, there)| here == there).count();
        let up = (shared..self.path.len()).map(|_| quote!(super));
        let down = &module[shared..];
        quote!(#(#up::)* #(#down::)* #name)
    }

    /// The struct of an executor with a handler.
    pub(super) fn executor(&self, id: ExecutorId) -> TokenStream {
        self.item(self.id, &self.variants[id])
    }

    pub(super) fn hook(&self, position: usize) -> TokenStream {
        self.item(self.id, &Case::Camel.ident(&self.graph.hooks[position].item.value))
    }

    pub(super) fn declared(&self, id: TypeId) -> TokenStream {
        let def = &self.types[id];
        if def.home == TypeDef::RUNTIME {
            let runtime = self.layout.runtime;
            quote!(#runtime::Failure)
        } else if def.is_outputs {
            self.wiring_item(def.home, "Output")
        } else {
            self.item(def.home, &Case::Camel.ident(&def.name.value))
        }
    }

    /// The path of a variant of something that [`Types::variants`] knows.
    pub(super) fn variant(&self, ty: &Type, position: usize) -> TokenStream {
        let Type::Declared(id) = *ty else {
            return if position == 0 { quote!(Some) } else { quote!(None) };
        };
        let (path, name) = (
            self.declared(id),
            Case::Camel.ident(&self.types[id].shape.members()[position].name.value),
        );
        quote!(#path::#name)
    }

    pub(super) fn ty(&self, ty: &Type) -> TokenStream {
        let parts = ty.parts().iter().map(|part| self.ty(part));
        let path = match ty {
            Type::Tuple(members) if members.len() == 1 => return quote!((#(#parts,)*)),
            Type::Tuple(_) | Type::Unknown => return quote!((#(#parts),*)),
            Type::Primitive(Primitive::String) => self.std_name("string", "String"),
            Type::Primitive(primitive) => format_ident!("{}", primitive.name()).into_token_stream(),
            Type::Container(container, _) => self.container(*container),
            Type::Declared(id) => self.declared(*id),
            Type::Own(path, _) => {
                let segments = path.split("::").map(names::ident);
                if path.starts_with("crate::") {
                    quote!(#(#segments)::*)
                } else {
                    quote!(#(::#segments)*)
                }
            }
        };
        if ty.parts().is_empty() { path } else { quote!(#path<#(#parts),*>) }
    }

    pub(super) fn container(&self, container: Container) -> TokenStream {
        self.std_name(container.module(), container.name())
    }

    fn std_name(&self, module: &str, name: &str) -> TokenStream {
        let is_in_scope = module != "collections" && !self.has_item(name);
        let (module, name) = (format_ident!("{module}"), format_ident!("{name}"));
        if is_in_scope { quote!(#name) } else { quote!(::std::#module::#name) }
    }
}
