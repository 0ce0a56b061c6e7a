package io.ordertimeout.spring.json;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.SimpleBeanPropertyDefinition;
import java.util.ArrayList;
import java.util.List;
import org.springframework.objenesis.ObjenesisHelper;

/**
 * Reads the classes that Jackson writes from their getters but cannot make again, by filling their fields: Lombok's
 * {@code @Value} and {@code @Builder}, or a Kotlin data class without Jackson's Kotlin module. Where Jackson has a way of
 * its own, that is used. Nothing that is written changes.
 */
final class ImmutableBeansModule extends SimpleModule {

    @Override
    public void setupModule(SetupContext context) {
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
