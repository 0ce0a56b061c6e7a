package io.ordertimeout.bootstrap.architecture;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;

/** The packages of each module. The patterns match the wrong fixtures too, which are under {@code wrong.ordertimeout}. */
final class Packages {
    static final String DOMAIN = "..ordertimeout.domain..";
    static final String APPLICATION = "..ordertimeout.application..";
    static final String ADAPTER_MODULES = "..ordertimeout.adapter..";
    static final String STARTER = "..ordertimeout.spring..";
    static final String STARTER_API = "..ordertimeout.spring";
    static final String COMPARE = "..ordertimeout.compare..";
    static final String BOOTSTRAP = "..ordertimeout.bootstrap..";

    /** The module starter-dashboard, which has one class in the starter's API. */
    static final DescribedPredicate<JavaClass> EMBEDDED_DASHBOARD = JavaClass.Predicates.resideInAPackage(
                    "..ordertimeout.spring.dashboard..")
            .or(JavaClass.Predicates.simpleName("DashboardAccess"))
            .as("belong to the embedded dashboard");

    static final DescribedPredicate<JavaClass> CORE = JavaClass.Predicates.resideInAnyPackage(DOMAIN, APPLICATION);

    /** The starter has two adapters of its own: the calls drive the use cases, and the handlers are driven by them. */
    static final DescribedPredicate<JavaClass> STARTER_ADAPTERS = JavaClass.Predicates.resideInAnyPackage(
            "..ordertimeout.spring.calls..", "..ordertimeout.spring.handlers..");

    static final DescribedPredicate<JavaClass> ADAPTERS = JavaClass.Predicates.resideInAPackage(ADAPTER_MODULES)
            .or(STARTER_ADAPTERS)
            .as("are adapters");

    private Packages() {}
}
