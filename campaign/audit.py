from campaign.models import AuditEntry, Campaign


def note(campaign: Campaign, by: int | None, text: str, reason: str = "") -> AuditEntry:
    """Record what a GM did, in the transaction that does it. `by` is his account's key."""
    label = str(campaign.current_step())
    return campaign.audit_log.create(by_id=by, step_label=label, text=text, reason=reason)
