package io.ordertimeout.adapter.web.api.controller;

import io.ordertimeout.adapter.web.api.request.Limits;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a {@code limit} parameter, which {@link Limits#pageSize} reads. */
@Target({ElementType.FIELD, ElementType.PARAMETER})
@Retention(RetentionPolicy.RUNTIME)
@Parameter(
        description = "The most items on the page.",
        schema =
                @Schema(
                        type = "integer",
                        minimum = "1",
                        maximum = "" + Limits.ROWS,
                        defaultValue = "" + Limits.DEFAULT_PAGE_SIZE))
@interface LimitParameter {}
