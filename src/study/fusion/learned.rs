//! What the shipped models bring to a study: the learned one's likelihoods, and the experience with both.

use super::score::Evidence;
use super::{Settings, StudyError};
use crate::formats::Label;
use crate::observation::{Classifier, Setup};
use crate::recognition::{Experience, Family, LearnedModel, Profile};

/// The places of a study's classes among ModelNet10's, if all are there.
fn among_shipped(classes: &[String]) -> Option<Vec<usize>> {
    let shipped = &LearnedModel::shipped().classes;
    classes.iter().map(|class| shipped.iter().position(|name| name.eq_ignore_ascii_case(class))).collect()
}

/// Whether the learned model can be scored on these objects.
pub(super) fn check_learned(settings: Settings, classes: &[String], queries: &[&Label]) -> Result<(), StudyError> {
    let model = LearnedModel::shipped();
    if settings.setup.ring.size != Classifier::ring().size {
        return Err(StudyError::NotForLearned);
    }
    among_shipped(classes).ok_or_else(|| StudyError::UnknownClasses(model.classes.join(", ")))?;
    Ok(model.check_unseen(queries.iter().copied())?)
}

/// A weight for every state of the study's classes in every view, from the bytes that describing gave.
pub(super) fn learned_evidence(codes: &[u8], classes: &[String]) -> Evidence {
    let (places, viewpoints) = (among_shipped(classes).expect("they were checked"), Classifier::ring().size);
    let logs: Vec<f32> = bytemuck::pod_collect_to_vec(codes);
    let views = logs.chunks(logs.len() / viewpoints);
    let states = views.flat_map(|view| places.iter().flat_map(move |class| &view[class * viewpoints..][..viewpoints]));
    Evidence::Scores(states.map(|&log| libm::expf(log.max(-80.0))).collect())
}

/// What `bayes` and `active` work with. Only the two shipped models have experience.
pub(super) fn profile(settings: Settings, classes: Vec<String>, has_scores: bool) -> Profile {
    let experience = if settings.learned {
        Some(LearnedModel::shipped().experience.clone())
    } else {
        let is_shipped = settings.setup == Setup::default() && !settings.own_model;
        Experience::of_shipped_library().ok().filter(|_| is_shipped).map(|(_, experience)| experience)
    };
    let experience = experience
        .zip(among_shipped(&classes))
        .map(|(experience, places)| Experience { discernment: experience.discernment.among(&places), ..experience });
    let family = if has_scores { Family::Learned } else { Family::Paper };
    Profile::new(classes, settings.setup.ring, experience, family)
}
