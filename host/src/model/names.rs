//! Checks on names, made before one reaches a URL.

const MAX_LABEL: usize = 63;
const MAX_SUBDOMAIN: usize = 253;

fn is_dns_word(word: &str) -> bool {
    !word.is_empty()
        && !word.starts_with('-')
        && !word.ends_with('-')
        && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// For a namespace, a version or a plural; `what` says which.
pub fn check_label(what: &str, text: &str) -> Result<(), String> {
    if text.len() <= MAX_LABEL && is_dns_word(text) {
        return Ok(());
    }
    Err(format!("{text:?} is not a valid {what} (at most {MAX_LABEL} lowercase letters, digits and '-')"))
}

/// For an API group or an object's name; `what` says which.
pub fn check_subdomain(what: &str, text: &str) -> Result<(), String> {
    if text.len() <= MAX_SUBDOMAIN && text.split('.').all(is_dns_word) {
        return Ok(());
    }
    Err(format!(
        "{text:?} is not a valid {what} (at most {MAX_SUBDOMAIN} lowercase letters, digits, '-' and '.')"
    ))
}

/// The name of an object in this API group. RBAC allows more than the others: `system:reader`.
pub fn check_object(group: &str, name: &str) -> Result<(), String> {
    let is_rbac_name = group == "rbac.authorization.k8s.io"
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || "-._:@".contains(character));
    if is_rbac_name { Ok(()) } else { check_subdomain("name", name) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_could_change_a_url_passes() {
        for name in ["", ".", "..", "a/b", "a?watch=1", "a#", "a%2f", "a b", "-a", "a..b/", &"a".repeat(254)]
        {
            assert!(check_object("apps", name).is_err(), "{name}");
        }
        assert!(check_object("rbac.authorization.k8s.io", "../x").is_err());
        assert!(check_object("rbac.authorization.k8s.io", "system:Reader").is_ok());
        assert!(check_object("apps", "web-1.example").is_ok());
    }
}
