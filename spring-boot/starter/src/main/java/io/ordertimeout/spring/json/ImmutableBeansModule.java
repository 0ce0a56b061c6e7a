package io.ordertimeout.spring.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.SimpleBeanPropertyDefinition;
import java.lang.reflect.Executable;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.objenesis.ObjenesisHelper;

/**
 * Reads the classes that Jackson writes from their getters but cannot make again: a bean with only a constructor, Lombok's
 * {@code @Value} and {@code @Builder}, or a Kotlin data class without Jackson's Kotlin module. It calls the constructor
 * where that is public and its parameters have names, and otherwise fills the fields. No stored name changes.
 */
final class ImmutableBeansModule extends SimpleModule {

    @Override
    public void setupModule(SetupContext context) {
        context.appendAnnotationIntrospector(new ParameterNames());
        context.addValueInstantiators((config, bean, standard) ->
                lacksCreator(bean.getType(), standard) ? new WithoutConstructor(standard) : standard);
        context.addBeanDeserializerModifier(new BeanDeserializerModifier() {
            @Override
            public List<BeanPropertyDefinition> updateProperties(
                    DeserializationConfig config, BeanDescription bean, List<BeanPropertyDefinition> properties) {
                List<BeanPropertyDefinition> updated = new ArrayList<>(properties);
                updated.replaceAll(
                        property -> property.couldDeserialize() ? property : withField(config, bean, property));
                return updated;
            }
        });
    }

    private static boolean lacksCreator(JavaType type, ValueInstantiator standard) {
        return isApplicationBean(type)
                && !standard.canCreateUsingDefault()
                && !standard.canCreateFromObjectWith()
                && !standard.canCreateUsingDelegate();
    }

    private static boolean isApplicationBean(JavaType type) {
        return type.isConcrete()
                && !type.isContainerType()
                && !type.getRawClass().isRecord()
                && !type.getRawClass().getName().startsWith("java");
    }

    /** The fields {@code isGift} and {@code uId} are written as "gift" and "uid", so Jackson does not find them. */
    private static BeanPropertyDefinition withField(
            DeserializationConfig config, BeanDescription bean, BeanPropertyDefinition property) {
        String name = property.getInternalName();
        for (AnnotatedField field : bean.getClassInfo().fields()) {
            if (isApplicationBean(bean.getType())
                    && property.hasGetter()
                    && field.getRawType() == property.getGetter().getRawType()
                    && (field.getName().equalsIgnoreCase(name)
                            || field.getName().equalsIgnoreCase("is" + name))) {
                return SimpleBeanPropertyDefinition.construct(config, field, property.getFullName());
            }
        }
        return property;
    }

    /** Jackson's module for this would also rename a getter after its parameter's {@code @JsonProperty}. */
    private static final class ParameterNames extends NopAnnotationIntrospector {
        @Override
        public @Nullable String findImplicitPropertyName(AnnotatedMember member) {
            if (member instanceof AnnotatedParameter annotated
                    && !annotated.hasAnnotation(JsonProperty.class)
                    && annotated.getMember() instanceof Executable creator) {
                Parameter parameter = creator.getParameters()[annotated.getIndex()];
                return parameter.isNamePresent() ? parameter.getName() : null;
            }
            return null;
        }
    }

    private static final class WithoutConstructor extends ValueInstantiator.Delegating {
        WithoutConstructor(ValueInstantiator standard) {
            super(standard);
        }

        @Override
        public boolean canInstantiate() {
            return true;
        }

        @Override
        public boolean canCreateUsingDefault() {
            return true;
        }

        @Override
        public Object createUsingDefault(DeserializationContext context) {
            return ObjenesisHelper.newInstance(getValueClass());
        }
    }
}
