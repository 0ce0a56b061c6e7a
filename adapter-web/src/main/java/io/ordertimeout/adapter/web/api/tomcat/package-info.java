/** What the API needs of Tomcat: ids of any text in a path, errors as problems, and limits on slow callers. */
@NullMarked
package io.ordertimeout.adapter.web.api.tomcat;

import org.jspecify.annotations.NullMarked;
