//! The evidence from one namespace. Objects are shown to it one at a time, in this order: ReplicaSets,
//! pods, claims, events. It keeps a few lines about each troubled pod, and nothing about the rest.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{
    event::{Listener, Topic},
    finding::{self, Log},
    pod::Suspect,
    subject::{self, Owner, Subject},
    text,
};
use crate::model::{Cause, Object};

#[derive(Default)]
pub struct Inquiry<'a> {
    /// In seconds since 1970.
    now: i64,
    subjects: Vec<Subject<'a>>,
    /// Positions in `subjects`, by their UID.
    by_uid: HashMap<&'a str, usize>,
    /// Positions in `subjects`, by the owner of their pods. A ReplicaSet can be one beside its Deployment.
    by_owner: HashMap<Owner, Vec<usize>>,
    suspects: HashMap<String, Suspect>,
    wanted_claims: HashSet<String>,
    unbound_claims: HashMap<String, Listener>,
    claim_names_by_uid: HashMap<String, String>,
}

impl<'a> Inquiry<'a> {
    pub fn new(now: i64) -> Self {
        Self { now, ..Self::default() }
    }

    /// Returns the number under which to ask for its causes.
    pub fn add(&mut self, subject: Subject<'a>) -> usize {
        let (object, number) = (subject.object, self.subjects.len());
        let known = *self.by_uid.entry(object.uid()).or_insert(number);
        if known != number {
            return known;
        }
        let kind = subject.kind;
        if subject.owns_pods() && kind != "Deployment" {
            self.follow(Owner::Uid(object.uid().into()), number);
        }
        self.subjects.push(subject);
        if kind == "Pod" {
            self.suspect(object, &[number]);
        }
        number
    }

    /// Label selectors that cover the subjects' pods, or only their ReplicaSets.
    pub fn selectors(&self, only_deployments: bool) -> BTreeSet<String> {
        let wanted =
            |subject: &&Subject| subject.owns_pods() && (!only_deployments || subject.kind == "Deployment");
        self.subjects.iter().filter(wanted).map(Subject::labels).collect()
    }

    pub fn see_replica_set(&mut self, set: &Object) {
        let owner = subject::controller(set).and_then(|owner| self.by_uid.get(text(&owner["uid"])));
        if let Some(&number) = owner.filter(|&&number| self.subjects[number].is_current_replica_set(set)) {
            self.follow(Owner::Uid(set.uid().into()), number);
        }
    }

    pub fn do_without_replica_sets(&mut self) {
        for number in 0..self.subjects.len() {
            let subject = &self.subjects[number];
            if let Some(owner) = subject.owner_without_replica_sets().filter(|_| subject.kind == "Deployment")
            {
                self.follow(owner, number);
            }
        }
    }

    fn follow(&mut self, owner: Owner, number: usize) {
        self.by_owner.entry(owner).or_default().push(number);
    }

    pub fn see_pod(&mut self, pod: &Object) {
        let owners = Owner::all_of(pod);
        let numbers = owners.iter().filter_map(|owner| self.by_owner.get(owner)).flatten().copied();
        let numbers: Vec<_> = numbers.filter(|&number| self.subjects[number].adopt(pod)).collect();
        if !numbers.is_empty() {
            self.suspect(pod, &numbers);
        }
    }

    fn suspect(&mut self, pod: &Object, numbers: &[usize]) {
        let Some(suspect) = Suspect::of(pod, self.now) else { return };
        numbers.iter().for_each(|&number| self.subjects[number].pods.push(pod.uid().into()));
        self.wanted_claims.extend(suspect.claims.iter().cloned());
        self.suspects.insert(pod.uid().into(), suspect);
    }

    pub fn wants_claims(&self) -> bool {
        !self.wanted_claims.is_empty()
    }

    pub fn see_claim(&mut self, claim: &Object) {
        if self.wanted_claims.contains(claim.name()) && subject::is_unbound(claim) {
            self.unbound_claims.insert(claim.name().into(), Listener::new(Topic::Provisioning));
            self.claim_names_by_uid.insert(claim.uid().into(), claim.name().into());
        }
    }

    pub fn wants_warnings(&self) -> bool {
        !self.unbound_claims.is_empty()
            || self.subjects.iter().any(|subject| subject.listener.is_some())
            || self.suspects.values().any(Suspect::wants_events)
    }

    /// Whether events with the reason `Pulling` could show that a warning is out of date.
    pub fn wants_pulls(&self) -> bool {
        self.suspects.values().any(Suspect::is_being_set_up)
    }

    pub fn forget_setup(&mut self) {
        self.suspects.values_mut().for_each(Suspect::forget_setup);
    }

    pub fn see_event(&mut self, event: &Object) {
        let uid = event.text("involvedObject.uid");
        if let Some(suspect) = self.suspects.get_mut(uid) {
            suspect.hear(event);
        }
        let claim = self.claim_names_by_uid.get(uid).and_then(|name| self.unbound_claims.get_mut(name));
        let subject = self.by_uid.get(uid).and_then(|&number| self.subjects[number].listener.as_mut());
        claim.into_iter().chain(subject).for_each(|listener| listener.hear(event));
    }

    /// Each cause, with the container of its first pod whose log may say more.
    pub fn causes(&self, number: usize) -> Vec<(Cause, Option<Log>)> {
        let subject = &self.subjects[number];
        // Selectors can overlap, and then a pod is seen twice.
        let uids: BTreeSet<_> = subject.pods.iter().collect();
        let mut suspects: Vec<_> = uids.into_iter().filter_map(|uid| self.suspects.get(uid)).collect();
        let own_cause = subject.own_cause();
        // A failed pod that was replaced lingers for days; it matters only if nothing else is wrong.
        if subject.kind != "Job"
            && (own_cause.is_some() || suspects.iter().any(|suspect| !suspect.has_failed))
        {
            suspects.retain(|suspect| !suspect.has_failed);
        }
        let findings = suspects.iter().flat_map(|suspect| {
            suspect.findings(&self.unbound_claims).into_iter().map(|finding| (suspect.name.as_str(), finding))
        });
        let mut causes = finding::group(findings);
        causes.extend(own_cause.map(|cause| (cause, None)));
        causes
    }

    pub fn all_causes(&self) -> impl Iterator<Item = (Cause, Option<Log>)> {
        (0..self.subjects.len()).flat_map(|number| self.causes(number))
    }
}
