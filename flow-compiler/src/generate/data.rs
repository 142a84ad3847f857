//! Structs and enums, with the standard traits that their members allow.
//!
//! The compiler cannot see which traits an application's own type has. A type that holds one gets
//! impls under `for<'a>` bounds, which rustc checks only where the impl is used.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::docs;
use super::scope::Scope;
use crate::model::{Body, Container, Member, Traits, Type};
use crate::names::Case;

pub(super) struct Data {
    pub(super) docs: TokenStream,
    pub(super) name: Ident,
    pub(super) is_enum: bool,
    /// It has the lifetime `'a`.
    pub(super) borrows: bool,
    pub(super) members: Vec<DataMember>,
}

pub(super) struct DataMember {
    pub(super) docs: TokenStream,
    pub(super) name: Ident,
    /// `None` for a variant without a payload.
    pub(super) ty: Option<TokenStream>,
}

impl Data {
    /// An enum of the generator's own, whose variants each hold one value.
    pub(super) fn variants(
        name: &str,
        docs: &str,
        variants: impl IntoIterator<Item = (Ident, String, TokenStream)>,
    ) -> Self {
        let member = |(name, docs, ty): (Ident, String, _)| DataMember {
            docs: docs::comment(&docs),
            name,
            ty: Some(ty),
        };
        let members = variants.into_iter().map(member).collect();
        Self {
            docs: docs::comment(docs),
            name: format_ident!("{name}"),
            is_enum: true,
            borrows: false,
            members,
        }
    }

    /// A type whose members are named in a file.
    pub(super) fn of_members(
        scope: &Scope<'_>,
        docs: TokenStream,
        name: Ident,
        is_enum: bool,
        members: &[Member],
    ) -> Self {
        let case = if is_enum { Case::Camel } else { Case::Snake };
        let member = |member: &Member| DataMember {
            docs: docs::comment(&docs::code(&member.name.value)),
            name: case.ident(&member.name.value),
            ty: (!is_enum || !member.ty.is_unit()).then(|| scope.ty(&member.ty)),
        };
        Self { docs, name, is_enum, borrows: false, members: members.iter().map(member).collect() }
    }

    /// With every standard trait that `members`, which it was made of, allow.
    pub(super) fn with_all_traits(
        &self,
        scope: &Scope<'_>,
        members: &[Member],
        traits: Traits,
    ) -> TokenStream {
        let has_default = traits.has_default && !self.is_enum;
        if traits.is_plain {
            let copy =
                self.members.iter().all(|member| member.ty.is_none()).then(|| quote!(, Copy));
            let default = has_default.then(|| quote!(, Default));
            let key = traits.is_key.then(|| quote!(, Eq, PartialOrd, Ord, Hash));
            let standard = quote!(#[derive(Clone #copy, Debug #default, PartialEq #key)]);
            return self.with_serde(scope, members, &standard, None);
        }
        let own = OwnTypes::of(scope, members.iter().map(|member| &member.ty).collect());
        let definition = self.with_serde(scope, members, &quote!(), Some(&own));
        let (debug, clone, eq) =
            (self.debug_impl(scope), self.clone_impl(&own), self.eq_impl(&own));
        let default = has_default.then(|| self.default_impl(scope, members));
        quote!(#definition #debug #clone #eq #default)
    }

    /// With serde's traits, under the names that the file uses. Formulas and agents see it through them.
    fn with_serde(
        &self,
        scope: &Scope<'_>,
        members: &[Member],
        attributes: &TokenStream,
        own: Option<&OwnTypes>,
    ) -> TokenStream {
        let renamed =
            self.members.iter().zip(members).map(|(DataMember { docs, name, ty }, member)| {
                let written = &member.name.value;
                let rename = (name != written).then(|| quote!(#[serde(rename = #written)]));
                DataMember { docs: quote!(#docs #rename), name: name.clone(), ty: ty.clone() }
            });
        let data = Self {
            docs: self.docs.clone(),
            name: self.name.clone(),
            members: renamed.collect(),
            ..*self
        };
        let serde = scope.wiring_item(scope.id, "serde");
        let path = format!("self::{}", serde.to_string().replace(' ', ""));
        let bounds = own.map(|own| own.serde_bounds(&serde).to_string()).into_iter();
        data.definition(
            scope,
            quote! {
                #attributes
                #[derive(#serde::Serialize, #serde::Deserialize)]
                #[serde(crate = #path #(, bound = #bounds)*)]
            },
        )
    }

    /// With `Debug`, which shows a placeholder for a member that lacks it.
    pub(super) fn with_debug(&self, scope: &Scope<'_>, is_plain: bool) -> TokenStream {
        if is_plain {
            return self.definition(scope, quote!(#[derive(Debug)]));
        }
        let (definition, debug) = (self.definition(scope, quote!()), self.debug_impl(scope));
        quote!(#definition #debug)
    }

    fn debug_impl(&self, scope: &Scope<'_>) -> TokenStream {
        let (name, runtime) = (&self.name, scope.layout.runtime);
        let label = |name: &Ident| name.to_string().trim_start_matches("r#").to_owned();
        let body = if self.is_enum {
            let arms = self.members.iter().map(|DataMember { name, ty, .. }| match (label(name), ty) {
                (label, None) => quote!(Self::#name => f.write_str(#label),),
                (label, _) => quote!(Self::#name(value) => f.debug_tuple(#label).field(#runtime::wiring::debug!(value)).finish(),),
            });
            quote!(match self { #(#arms)* })
        } else {
            let (title, fields) = (label(name), self.names());
            let labels = self.names().map(label);
            quote!(f.debug_struct(#title) #(.field(#labels, #runtime::wiring::debug!(&self.#fields)))* .finish())
        };
        let lifetime = self.borrows.then(|| quote!(<'_>));
        quote! {
            impl ::std::fmt::Debug for #name #lifetime {
                fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result { #body }
            }
        }
    }

    pub(super) fn definition(&self, scope: &Scope<'_>, attributes: TokenStream) -> TokenStream {
        let (Self { docs, name, .. }, vis) = (self, scope.vis());
        let members = self.members.iter().map(|DataMember { docs, name, ty }| match ty {
            Some(ty) if self.is_enum => quote!(#docs #name(#ty),),
            Some(ty) => quote!(#docs pub #name: #ty,),
            None => quote!(#docs #name,),
        });
        let keyword = if self.is_enum { quote!(enum) } else { quote!(struct) };
        let lifetime = self.borrows.then(|| quote!(<'a>));
        quote!(#docs #attributes #vis #keyword #name #lifetime { #(#members)* })
    }

    fn names(&self) -> impl Iterator<Item = &Ident> {
        self.members.iter().map(|member| &member.name)
    }

    fn clone_impl(&self, own: &OwnTypes) -> TokenStream {
        let body = if self.is_enum {
            let arms = self.members.iter().map(|DataMember { name, ty, .. }| match ty {
                Some(_) => {
                    quote!(Self::#name(value) => Self::#name(::std::clone::Clone::clone(value)),)
                }
                None => quote!(Self::#name => Self::#name,),
            });
            quote!(match self { #(#arms)* })
        } else {
            let fields =
                self.names().map(|name| quote!(#name: ::std::clone::Clone::clone(&self.#name)));
            quote!(Self { #(#fields),* })
        };
        let (name, types) = (&self.name, own.all.values());
        quote! {
            impl ::std::clone::Clone for #name where #(for<'a> #types: ::std::clone::Clone,)* {
                fn clone(&self) -> Self { #body }
            }
        }
    }

    fn eq_impl(&self, own: &OwnTypes) -> TokenStream {
        let body = if self.is_enum {
            let arms = self.members.iter().map(|DataMember { name, ty, .. }| match ty {
                Some(_) => quote!((Self::#name(one), Self::#name(other)) => one == other,),
                None => quote!((Self::#name, Self::#name) => true,),
            });
            let differing = (self.members.len() > 1).then(|| quote!(_ => false,));
            quote!(match (self, other) { #(#arms)* #differing })
        } else {
            let fields = self.names().map(|name| quote!(self.#name == other.#name));
            quote!(#(#fields)&&*)
        };
        let (name, types, hashed) = (&self.name, own.all.values(), own.hashed.values());
        quote! {
            impl ::std::cmp::PartialEq for #name
            where
                #(for<'a> #types: ::std::cmp::PartialEq,)*
                #(for<'a> #hashed: ::std::cmp::Eq + ::std::hash::Hash,)*
            {
                fn eq(&self, other: &Self) -> bool { #body }
            }
        }
    }

    fn default_impl(&self, scope: &Scope<'_>, members: &[Member]) -> TokenStream {
        let unsure = members.iter().filter(|member| !scope.types.traits(&member.ty).is_plain);
        let unsure: BTreeMap<_, _> = unsure.map(|member| keyed(scope, &member.ty)).collect();
        let (name, fields, types) = (&self.name, self.names(), unsure.values());
        quote! {
            #[allow(clippy::derivable_impls, reason = "a derive would demand what this only uses")]
            impl ::std::default::Default for #name where #(for<'a> #types: ::std::default::Default,)* {
                fn default() -> Self { Self { #(#fields: ::std::default::Default::default()),* } }
            }
        }
    }
}

/// The application's types that some members hold, at any depth, by how they are spelt.
#[derive(Default)]
pub(super) struct OwnTypes {
    all: BTreeMap<String, TokenStream>,
    /// Those that are keys of a hash table, which compares equal only by hashing them.
    hashed: BTreeMap<String, TokenStream>,
    /// Those that are keys of a tree.
    ordered: BTreeMap<String, TokenStream>,
}

impl OwnTypes {
    /// Those that a run of this graph can hold, in its sub-workflows too.
    pub(super) fn of_run(scope: &Scope<'_>) -> Self {
        let graphs = &scope.layout.program.graphs;
        let (mut types, mut due, mut seen) = (Vec::new(), vec![scope.id], HashSet::new());
        while let Some(id) = due.pop() {
            types.extend(graphs[id].types_in_use());
            due.extend(graphs[id].executors.iter().filter_map(|executor| match executor.body {
                Body::Workflow(child) if seen.insert(child) => Some(child),
                _ => None,
            }));
        }
        Self::of(scope, types)
    }

    /// What serde needs of them, as the predicates of a `where`.
    pub(super) fn serde_bounds(&self, serde: &TokenStream) -> TokenStream {
        let (all, hashed, ordered) =
            (self.all.values(), self.hashed.values(), self.ordered.values());
        quote! {
            #(for<'a> #all: #serde::Serialize + #serde::de::DeserializeOwned,)*
            #(for<'a> #hashed: ::std::cmp::Eq + ::std::hash::Hash,)*
            #(for<'a> #ordered: ::std::cmp::Ord,)*
        }
    }

    fn of<'t>(scope: &Scope<'t>, mut due: Vec<&'t Type>) -> Self {
        let mut own = Self::default();
        let mut seen = HashSet::new();
        while let Some(ty) = due.pop() {
            match ty {
                _ if scope.types.traits(ty).is_plain => {}
                Type::Own(..) => own.all.extend([keyed(scope, ty)]),
                Type::Declared(id) if seen.insert(id) => {
                    due.extend(scope.types[*id].shape.members().iter().map(|member| &member.ty))
                }
                _ => due.extend(ty.parts()),
            }
            if let Type::Container(container, parts) = ty
                && container.has_keys()
                && matches!(parts[0], Type::Own(..))
            {
                let is_hashed = matches!(container, Container::HashMap | Container::HashSet);
                let keys = if is_hashed { &mut own.hashed } else { &mut own.ordered };
                keys.extend([keyed(scope, &parts[0])]);
            }
        }
        own
    }
}

fn keyed(scope: &Scope<'_>, ty: &Type) -> (String, TokenStream) {
    (scope.types.show(ty).to_string(), scope.ty(ty))
}
