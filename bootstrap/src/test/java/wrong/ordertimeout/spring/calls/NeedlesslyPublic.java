package wrong.ordertimeout.spring.calls;

/** Deliberately wrong, for ArchitectureRulesTest. */
public record NeedlesslyPublic() {}
