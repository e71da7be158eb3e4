import { Aspects, Aws, CfnCondition, CfnResource, Fn } from "aws-cdk-lib";
import type { Construct } from "constructs";

/** Where CloudFormation lacks each service, by cfn-lint's data. A system test lints the template for every region. */
const LACKING = {
  Budgets: [
    ...["af-south-1", "ap-east-1", "ap-east-2", "ap-northeast-3", "ap-south-2", "ap-southeast-3", "ap-southeast-4"],
    ...["ap-southeast-5", "ap-southeast-6", "ap-southeast-7", "ca-west-1", "eu-central-2", "eu-north-1", "eu-south-1"],
    ...["eu-south-2", "il-central-1", "me-central-1", "mx-central-1", "us-gov-east-1", "us-gov-west-1"],
  ],
  SES: ["ap-east-1", "cn-north-1", "cn-northwest-1"],
};

type Service = keyof typeof LACKING;

export const hasService = (service: Service, region: string | undefined): boolean =>
  !LACKING[service].includes(region ?? "");

/**
 * Has the scope's resources of a service made only where it exists. That serves a template which is carried to another
 * region. For a known region they are better left out, since CloudFormation may refuse a type that it does not know.
 */
export function whereAvailable(scope: Construct, service: Service): CfnCondition {
  const isLacking = Fn.conditionOr(...LACKING[service].map((region) => Fn.conditionEquals(Aws.REGION, region)));
  const condition = new CfnCondition(scope, `Has${service}`, { expression: Fn.conditionNot(isLacking) });
  Aspects.of(scope).add({
    visit(node) {
      if (CfnResource.isCfnResource(node) && node.cfnResourceType.startsWith(`AWS::${service}::`))
        node.cfnOptions.condition = condition;
    },
  });
  return condition;
}
